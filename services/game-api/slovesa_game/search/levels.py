"""The bots' levels, weakest first."""

from random import Random
from typing import NamedTuple

from slovesa_game.search.words import GameWords


class Level(NamedTuple):
    # How many of the commonest words it knows. None is all of them.
    vocabulary: int | None
    # The chance that it sees a play grows smaller by this factor with each letter past the second.
    attention: float
    # How many lines of thought it follows: further words in the turn in Erudit, replies in Balda.
    foresight: int = 0

    def knows(self, word: str, words: GameWords) -> bool:
        return self.vocabulary is None or words.rank(word) < self.vocabulary

    def notices(self, word: str, random: Random) -> bool:
        return random.random() < self.attention ** (len(word) - 2)


LEVELS = {
    "beginner": Level(vocabulary=2_000, attention=0.35),
    "easy": Level(vocabulary=5_000, attention=0.55),
    "medium": Level(vocabulary=12_000, attention=0.75),
    "hard": Level(vocabulary=30_000, attention=0.95),
    "expert": Level(vocabulary=None, attention=1, foresight=6),
}
