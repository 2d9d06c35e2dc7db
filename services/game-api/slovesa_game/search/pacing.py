"""Giving way during work that no budget may cut short, such as building an index."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from slovesa_game.search.words import GiveWay

Item = TypeVar("Item")


def paced(items: Sequence[Item], give_way: GiveWay, every: int) -> Iterator[Item]:
    for start in range(0, len(items), every):
        if start:
            give_way()
        yield from items[start : start + every]
