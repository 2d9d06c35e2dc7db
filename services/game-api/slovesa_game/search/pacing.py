"""Letting other requests run during work that no budget may cut short, such as building an index."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeVar

from slovesa_game.search.words import GiveWay

Item = TypeVar("Item")


def batches(items: Sequence[Item], give_way: GiveWay, size: int) -> Iterator[Sequence[Item]]:
    for start in range(0, len(items), size):
        if start:
            give_way()
        yield items[start : start + size]


def paced(items: Sequence[Item], give_way: GiveWay, every: int) -> Iterator[Item]:
    return chain.from_iterable(batches(items, give_way, every))
