"""Sparing gunicorn the work that it would repeat for each request."""

import time
from functools import cache, lru_cache
from typing import Any

from gunicorn import util
from gunicorn.http import wsgi
from gunicorn.http.parser import RequestParser


def tune_gunicorn(cfg: Any) -> None:
    # It looks up some thirty settings for each request, each through three calls.
    cfg.__dict__.update({name: setting.get() for name, setting in cfg.settings.items()})
    format_date = lru_cache(maxsize=1)(util.http_date)
    util.http_date = lambda timestamp=None: format_date(int(timestamp or time.time()))
    wsgi.WSGIErrorsWrapper = cache(wsgi.WSGIErrorsWrapper)
    wsgi.Response = _Response
    # `WebWorker` has read each body to its end, or else closed the connection.
    RequestParser.finish_body = lambda *_: True


class _Buffer(list[bytes]):
    sendall = list[bytes].append


class _Response(wsgi.Response):  # type: ignore[misc]
    sock: Any

    def write(self, arg: bytes) -> None:
        """The head and the first part of the body go in one packet."""
        sock, parts = self.sock, _Buffer()
        self.sock = parts
        try:
            super().write(arg)
        finally:
            self.sock = sock
        sock.sendall(b"".join(parts))
