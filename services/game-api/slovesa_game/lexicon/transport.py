"""HTTP to lexicon-api, through bare urllib3: requests on top of it would add a tenth to a move's cost."""

import logging
from http import HTTPStatus
from typing import NamedTuple, TypeVar
from urllib.parse import unquote

import msgspec
import urllib3
from urllib3.exceptions import HTTPError

from slovesa_common.logs import request_id
from slovesa_common.problems import DICTIONARY_NOT_FOUND, NOT_FOUND, Problem
from slovesa_game.errors import LEXICON_UNAVAILABLE
from slovesa_game.metrics import LEXICON_CALLS

TIMEOUT_SECONDS = 2

Shape = TypeVar("Shape")

log = logging.getLogger(__name__)


class Answer(NamedTuple):
    content: bytes
    etag: str = ""

    def read(self, shape: type[Shape]) -> Shape:
        try:
            return msgspec.json.decode(self.content, type=shape)
        except msgspec.DecodeError:
            raise _failure("its answer cannot be read") from None


class _Refusal(msgspec.Struct):
    code: str


class Transport:
    def __init__(self, url: str) -> None:
        address = urllib3.util.parse_url(url)
        self._prefix = (address.path or "").rstrip("/")
        self._headers = urllib3.make_headers(basic_auth=unquote(address.auth or "") or None)
        # Every call only reads, so one that meets a closed connection or a stopping replica goes again.
        once_more = urllib3.Retry(total=1, allowed_methods=None, respect_retry_after_header=False)
        self._pool = urllib3.connection_from_url(url, maxsize=50, timeout=TIMEOUT_SECONDS, retries=once_more)

    def ask(self, path: str, body: object, language: str, may_be_absent: bool = False) -> Answer:
        """A GET, or with a body a POST. With `may_be_absent`, `not_found` gives an empty answer."""
        headers = self._headers | {"Accept-Language": language, "X-Request-ID": request_id.get() or ""}
        method, content = ("GET", None) if body is None else ("POST", msgspec.json.encode(body))
        try:
            answer = self._pool.urlopen(method, self._prefix + path, content, headers, redirect=False)
        except HTTPError as error:
            raise _failure(type(getattr(error, "reason", error)).__name__) from None
        code = Answer(answer.data).read(_Refusal).code if answer.status == HTTPStatus.NOT_FOUND else None
        is_absent = may_be_absent and code == NOT_FOUND.code
        if not (answer.status == HTTPStatus.OK or is_absent or code == DICTIONARY_NOT_FOUND.code):
            raise _failure(f"status {answer.status}")
        LEXICON_CALLS.labels("answered").inc()
        if code == DICTIONARY_NOT_FOUND.code:
            raise DICTIONARY_NOT_FOUND()
        etag = answer.headers.get("ETag", "").removeprefix("W/").strip('"')
        return Answer(b"" if is_absent else answer.data, etag)

    def is_ready(self) -> bool:
        try:
            answer = self._pool.urlopen("GET", f"{self._prefix}/readyz", None, self._headers, timeout=1)
        except HTTPError:
            return False
        return answer.status == HTTPStatus.OK


def _failure(cause: str) -> Problem:
    LEXICON_CALLS.labels("failed").inc()
    log.warning("lexicon-api is not answering: %s", cause)
    return LEXICON_UNAVAILABLE()
