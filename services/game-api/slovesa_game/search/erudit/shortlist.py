"""The highest-scoring items, found without keeping or sorting them all."""

from bisect import insort
from math import inf
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")


class Shortlist(Generic[Item]):
    """Highest scores first, and equal scores by their `order`, which no two items share.

    Nothing under `min_score` can get in, so a caller need not make an item that scores less.
    """

    def __init__(self, size: int) -> None:
        self.min_score = -inf
        self._size = size
        self._entries: list[tuple[float, Any, Item]] = []

    def add(self, score: float, order: object, item: Item) -> None:
        insort(self._entries, (-score, order, item))
        del self._entries[self._size :]
        if len(self._entries) == self._size > 0:
            self.min_score = -self._entries[-1][0]

    def best(self) -> list[Item]:
        return [item for _, _, item in self._entries]
