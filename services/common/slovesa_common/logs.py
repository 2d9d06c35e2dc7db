"""Logs as one JSON object a line, so that a user's text can never pass for a line of its own."""

import logging
import sys
from contextvars import ContextVar
from datetime import UTC, datetime

import msgspec

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class JsonFormatter(logging.Formatter):
    """More members for a line go in `extra={"fields": {...}}`."""

    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "service": self._service,
            "request_id": request_id.get(),
            "message": _encodable(record.getMessage()),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["exception"] = _encodable(self.formatException(record.exc_info))
        return msgspec.json.encode(line).decode()


class _StderrHandler(logging.Handler):
    def handle(self, record: logging.LogRecord) -> bool:
        """One write to a line-buffered stream needs neither a flush nor the lock, which gevent makes slow."""
        try:
            sys.stderr.write(f"{self.format(record)}\n")
        except Exception:
            self.handleError(record)
        return True


def _encodable(text: str) -> str:
    # A file's name may hold bytes that are not UTF-8.
    return text.encode(errors="backslashreplace").decode()


def log_as_json(service: str, level: str) -> None:
    handler = _StderrHandler()
    handler.setFormatter(JsonFormatter(service))
    logging.basicConfig(handlers=[handler], level=level.upper(), force=True)
    logging.captureWarnings(True)
    # No line shows these, and the logging HOWTO names these switches for not collecting them.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging._srcfile = None
