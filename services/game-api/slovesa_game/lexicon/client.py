"""The questions that lexicon-api is asked, with what it has said lately kept in memory."""

import threading
import time
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import msgspec

from slovesa_game.lexicon.transport import Reply, Transport
from slovesa_game.rules.violations import RefusedWord
from slovesa_game.search.words import WordList

TRUST_SECONDS = 4
_FORMER_SECONDS = 300
_MAX_KNOWN_WORDS = 100_000
# More than the lexicon reads of a word, and few enough for any address.
_MAX_ASKED_CHARACTERS = 500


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
        self._editions: dict[str, _Edition] = {}
        self._former: dict[str, _Edition] = {}
        self._fetching = threading.Lock()
        self._transport = Transport(url)

    def version(self, dictionary: str) -> str:
        return self.refusals(dictionary, ())[0]

    def refusals(self, dictionary: str, words: Sequence[str]) -> tuple[str, list[RefusedWord]]:
        """The dictionary's version, and those of the words that it refuses."""
        edition, asked_at = self._editions.get(dictionary), time.monotonic()
        if edition and asked_at < edition.trusted_until and edition.playable.issuperset(words):
            return edition.version, []
        validation = self._ask(dictionary, "validations", {"words": words}).read(_Validation)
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
                edition = self._trust(dictionary, export.etag, asked_at)
                columns = export.content.decode().split()
                edition.word_list = WordList(columns[::2], array("d", map(float, columns[1::2])))
            return edition.version, edition.word_list

    def well_known_word(self, dictionary: str, length: int, seed: int) -> str | None:
        answer = self._ask(dictionary, f"random?length={length}&seed={seed}", may_be_absent=True)
        return answer.read(_Entry).word if answer.status == HTTPStatus.OK else None

    def dictionaries(self) -> dict[str, Any]:
        return self._ask().read(dict[str, Any])

    def entry(self, dictionary: str, typed: str) -> dict[str, Any]:
        """The verdict on any string, with its definitions."""
        # The lexicon ignores the space, which keeps «..» from being taken for a step up the path.
        word = quote(f" {typed.strip()[:_MAX_ASKED_CHARACTERS]}", safe="")
        return self._ask(dictionary, f"words/{word}").read(dict[str, Any])

    def is_ready(self) -> bool:
        return self._transport.is_ready()

    def _trust(self, dictionary: str, version: str, asked_at: float) -> _Edition:
        # While lexicon-api is rolled out its replicas answer with two versions in turn, so both are kept.
        edition, former = self._editions.get(dictionary), self._former.pop(dictionary, None)
        if edition is None or edition.version != version:
            wanted = former if former and former.version == version else _Edition(version)
            edition, former = wanted, edition
            self._editions[dictionary] = edition
        if former and asked_at < former.trusted_until + _FORMER_SECONDS:
            self._former[dictionary] = former
        edition.trusted_until = asked_at + TRUST_SECONDS
        return edition

    def _ask(
        self, dictionary: str = "", route: str = "", body: object = None, may_be_absent: bool = False
    ) -> Reply:
        path = f"/v1/dictionaries/{quote(dictionary, safe='')}/{route}".rstrip("/")
        return self._transport.ask(path, body, self._language(), may_be_absent)
