"""The words that a search may use."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

Index = TypeVar("Index")


class WordList:
    """One version of a dictionary, commonest words first, with the indexes that searches build over it."""

    def __init__(self, words: Sequence[str], frequencies: Sequence[float]) -> None:
        self.words = words
        self.frequencies = frequencies
        self._known = frozenset(words)
        self._indexes: dict[object, Any] = {}

    def __contains__(self, word: object) -> bool:
        return word in self._known

    def index(self, build: Callable[["WordList"], Index]) -> Index:
        """What `build` makes of this list. It is made once."""
        if build not in self._indexes:
            self._indexes[build] = build(self)
        index: Index = self._indexes[build]
        return index


class GameWords(NamedTuple):
    """A dictionary with one game's additions and bans. A ban wins."""

    dictionary: WordList
    extra: frozenset[str] = frozenset()
    banned: frozenset[str] = frozenset()

    def has(self, word: str) -> bool:
        return word not in self.banned and (word in self.extra or word in self.dictionary)
