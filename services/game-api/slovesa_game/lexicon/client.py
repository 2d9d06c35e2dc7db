"""lexicon-api over HTTP, with what it has said lately kept in memory."""

import logging
import threading
import time
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
import requests
from requests.adapters import HTTPAdapter, Retry

from slovesa_common.logs import request_id
from slovesa_common.problems import DICTIONARY_NOT_FOUND
from slovesa_game.errors import LEXICON_UNAVAILABLE
from slovesa_game.metrics import LEXICON_CALLS
from slovesa_game.rules.violations import RefusedWord
from slovesa_game.search.words import WordList

TRUST_SECONDS = 4
TIMEOUT_SECONDS = 2
_MAX_KNOWN_WORDS = 100_000
# More than the lexicon reads of a word, and few enough for any address.
_MAX_ASKED_CHARACTERS = 500

Shape = TypeVar("Shape")

log = logging.getLogger(__name__)


class _Entry(msgspec.Struct):
    playable: bool
    word: str
    reason: str | None = None
    lemma: str | None = None
    detail: str | None = None


class _Validation(msgspec.Struct):
    version: str
    results: list[_Entry]


@dataclass
class _Edition:
    """What is known of one version of a dictionary."""

    version: str
    trusted_until: float = 0
    playable: set[str] = field(default_factory=set)
    word_list: WordList | None = None


class Lexicon:
    """`language` gives that of the current request, in which a refusal is explained."""

    def __init__(self, url: str, language: Callable[[], str] = lambda: "en") -> None:
        self._language = language
        self._url = url.rstrip("/")
        self._editions: dict[str, _Edition] = {}
        self._fetching = threading.Lock()
        self._session = requests.Session()
        self._session.trust_env = False
        # Every call only reads, so one that meets a closed connection or a stopping replica goes again.
        adapter = HTTPAdapter(pool_maxsize=50, max_retries=Retry(total=1, allowed_methods=None))
        self._session.mount(self._url, adapter)

    def version(self, dictionary: str) -> str:
        return self.refusals(dictionary, ())[0]

    def refusals(self, dictionary: str, words: Sequence[str]) -> tuple[str, list[RefusedWord]]:
        """The dictionary's version, and those of the words that it refuses."""
        edition, asked_at = self._editions.get(dictionary), time.monotonic()
        if edition and asked_at < edition.trusted_until and edition.playable.issuperset(words):
            return edition.version, []
        answer = self._ask(dictionary, "validations", {"words": words})
        validation = _decode(answer, _Validation)
        edition = self._trust(dictionary, validation.version, asked_at)
        if len(edition.playable) > _MAX_KNOWN_WORDS:
            edition.playable.clear()
        edition.playable.update(entry.word for entry in validation.results if entry.playable)
        return validation.version, [
            RefusedWord(entry.word, entry.reason or "unknown_word", entry.lemma, entry.detail)
            for entry in validation.results
            if not entry.playable
        ]

    def word_list(self, dictionary: str) -> tuple[str, WordList]:
        """The dictionary's version and all its words."""
        version = self.version(dictionary)
        if known := self._editions[dictionary].word_list:
            return version, known
        with self._fetching:
            edition = self._editions[dictionary]
            if edition.word_list is None:
                asked_at = time.monotonic()
                export = self._ask(dictionary, "export")
                edition = self._trust(
                    dictionary, export.headers["ETag"].removeprefix("W/").strip('"'), asked_at
                )
                columns = export.content.decode().split()
                edition.word_list = WordList(columns[::2], array("d", map(float, columns[1::2])))
            return edition.version, edition.word_list

    def well_known_word(self, dictionary: str, length: int, seed: int) -> str | None:
        answer = self._ask(dictionary, f"random?length={length}&seed={seed}")
        return _decode(answer, _Entry).word if answer.ok else None

    def dictionaries(self) -> dict[str, Any]:
        return _decode(self._ask(), dict[str, Any])

    def entry(self, dictionary: str, typed: str) -> dict[str, Any]:
        """The verdict on any string, with its definitions."""
        # The lexicon ignores the space, which keeps «..» from being taken for a step up the path.
        word = quote(f" {typed.strip()[:_MAX_ASKED_CHARACTERS]}", safe="")
        return _decode(self._ask(dictionary, f"words/{word}"), dict[str, Any])

    def is_ready(self) -> bool:
        try:
            return self._session.get(f"{self._url}/readyz", timeout=TIMEOUT_SECONDS / 2).ok
        except requests.RequestException:
            return False

    def _trust(self, dictionary: str, version: str, asked_at: float) -> _Edition:
        edition = self._editions.get(dictionary)
        if edition is None or edition.version != version:
            edition = self._editions[dictionary] = _Edition(version)
        edition.trusted_until = asked_at + TRUST_SECONDS
        return edition

    def _ask(self, dictionary: str = "", route: str = "", body: object = None) -> requests.Response:
        """A 200, or the `not_found` with which `random` says that it has no such word."""
        url = f"{self._url}/v1/dictionaries/{quote(dictionary, safe='')}/{route}".rstrip("/")
        try:
            answer = self._session.request(
                "GET" if body is None else "POST",
                url,
                json=body,
                headers={"Accept-Language": self._language(), "X-Request-ID": request_id.get() or ""},
                timeout=TIMEOUT_SECONDS,
            )
            code = answer.json().get("code") if answer.status_code == HTTPStatus.NOT_FOUND else None
            if code != DICTIONARY_NOT_FOUND.code and not (code and route.startswith("random")):
                answer.raise_for_status()
        except requests.RequestException as error:
            LEXICON_CALLS.labels("failed").inc()
            log.warning("lexicon-api is not answering: %s", type(error).__name__)
            raise LEXICON_UNAVAILABLE() from None
        LEXICON_CALLS.labels("answered").inc()
        if code == DICTIONARY_NOT_FOUND.code:
            raise DICTIONARY_NOT_FOUND()
        return answer


def _decode(answer: requests.Response, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(answer.content, type=shape)
    except msgspec.DecodeError:
        raise LEXICON_UNAVAILABLE() from None
