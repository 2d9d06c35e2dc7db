"""HTTP to lexicon-api, through geventhttpclient: requests would add a fifth to the cost of a play."""

import logging
import select
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

import msgspec
from geventhttpclient import HTTPClient

from slovesa_common.logs import request_id
from slovesa_common.problems import DICTIONARY_NOT_FOUND, NOT_FOUND
from slovesa_game.errors import DictionaryNotFound, LexiconUnavailable
from slovesa_game.metrics import LEXICON_CALLS

TIMEOUT_SECONDS = 2
# So many that no call waits for one, and a lexicon that hangs costs each caller one timeout.
_MAX_CONNECTIONS = 1000

Shape = TypeVar("Shape")

log = logging.getLogger(__name__)


class Reply(NamedTuple):
    status: int
    content: bytes
    etag: str

    def read(self, shape: type[Shape]) -> Shape:
        try:
            return msgspec.json.decode(self.content, type=shape)
        except msgspec.DecodeError:
            raise _failure("its answer cannot be read") from None


class _Refusal(msgspec.Struct):
    code: str


class Transport:
    def __init__(self, url: str) -> None:
        self._prefix = urlsplit(url).path.rstrip("/")
        self._client = HTTPClient.from_url(
            url,
            concurrency=_MAX_CONNECTIONS,
            connection_timeout=TIMEOUT_SECONDS,
            network_timeout=TIMEOUT_SECONDS,
        )
        # geventhttpclient has no setting for either of these, so tests check that they still take effect.
        pool: Any = self._client._connection_pool
        pool.size = -1  # it retries `size + 1` times; the pool's own bound has been set already
        pool._is_socket_alive = _is_idle

    def ask(self, path: str, body: object, language: str, may_be_absent: bool = False) -> Reply:
        """A GET, or with a body a POST. The answer is a 200 or, with `may_be_absent`, `not_found`."""
        headers = {"Accept-Language": language, "X-Request-ID": request_id.get() or ""}
        try:
            answer = self._send(path, b"" if body is None else msgspec.json.encode(body), headers)
        except (OSError, HTTPException) as error:
            raise _failure(type(error).__name__) from None
        code = answer.read(_Refusal).code if answer.status == HTTPStatus.NOT_FOUND else None
        is_absent = may_be_absent and code == NOT_FOUND.code
        if not (answer.status == HTTPStatus.OK or is_absent or code == DICTIONARY_NOT_FOUND.code):
            raise _failure(f"status {answer.status}")
        LEXICON_CALLS.labels("answered").inc()
        if code == DICTIONARY_NOT_FOUND.code:
            raise DictionaryNotFound
        return answer

    def is_ready(self) -> bool:
        with suppress(OSError, HTTPException):
            return self._send("/readyz", b"", {}).status == HTTPStatus.OK
        return False

    def _send(self, path: str, body: bytes, headers: dict[str, str]) -> Reply:
        def once() -> Reply:
            reply = self._client.request("POST" if body else "GET", self._prefix + path, body, headers)
            etag = str(reply.get("ETag", "")).removeprefix("W/").strip('"')
            return Reply(reply.status_code, reply.read(), etag)

        # Every call only reads, so one that meets a stopping replica goes again. A timeout does not.
        with suppress(ConnectionError, HTTPException):
            return once()
        return once()


def _is_idle(connection: Any) -> bool:
    """Whether a kept connection is still open. The library's own select() fails past 1,024 open files."""
    if connection.fileno() < 0:
        return False
    poll = select.poll()
    poll.register(connection, select.POLLIN)
    return not poll.poll(0)


def _failure(cause: str) -> LexiconUnavailable:
    LEXICON_CALLS.labels("failed").inc()
    log.warning("lexicon-api is not answering: %s", cause)
    return LexiconUnavailable()
