"""A deal for a game that a client keeps: the order of the bag, the lot and the start word."""

import hashlib
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

from slovesa_game.rules.game import Player, Ruleset
from slovesa_game.rules.world import World


class Deal(NamedTuple):
    bag: str | None
    first_seat: int
    start_word: str | None


class HashedRandom(Random):
    """Bits from SHA-256 of a text and a counter. Unlike Python's own generator, they can never change."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._blocks = (hashlib.sha256(f"{text}:{number}".encode()).digest() for number in count())

    def getrandbits(self, bits: int, /) -> int:
        """Up to 256 of them."""
        return int.from_bytes(next(self._blocks)) >> (256 - bits)

    def below(self, bound: int) -> int:
        return self.getrandbits(256) % bound


def deal(rules: Ruleset, seats: int, seed: int, world: World) -> Deal:
    world = replace(world, chance=lambda topic: HashedRandom(f"{seed}:{topic}"))
    game = rules.variant.set_up(rules, (Player(name=""),) * seats, world)
    first_seat = HashedRandom(f"{seed}:lot").below(seats)
    if game.variant.has_racks:
        return Deal(_shuffled(game.bag, HashedRandom(f"{seed}:bag")), first_seat, None)
    started, _ = game.variant.start(game, world)
    started.variant.require_a_play(started)
    return Deal(None, first_seat, started.used_words[0])


def _shuffled(bag: str, random: HashedRandom) -> str:
    """Fisher and Yates's shuffle."""
    tiles = list(bag)
    for last in range(len(tiles) - 1, 0, -1):
        other = random.below(last + 1)
        tiles[last], tiles[other] = tiles[other], tiles[last]
    return "".join(tiles)
