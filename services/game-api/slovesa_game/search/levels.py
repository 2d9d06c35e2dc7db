"""The bots' levels, weakest first."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from slovesa_game.search.words import GameWords


class Level(NamedTuple):
    # How many of the commonest words it knows. None is all of them.
    vocabulary: int | None
    # Its chance to notice a play is multiplied by this for each letter of the word.
    attention: float
    # Whether it looks ahead: to more lines and the tiles left in Erudit, to the reply in Balda.
    plans: bool = False

    def notices(self, word: str, random: Random) -> bool:
        return random.random() < self.attention ** len(word)

    def knows(self, made: Sequence[str], words: GameWords) -> bool:
        return self.vocabulary is None or all(words.rank(word) < self.vocabulary for word in made)


LEVELS = {
    "beginner": Level(vocabulary=2_000, attention=0.55),
    "easy": Level(vocabulary=5_000, attention=0.68),
    "medium": Level(vocabulary=12_000, attention=0.82),
    "hard": Level(vocabulary=30_000, attention=0.96),
    "expert": Level(vocabulary=None, attention=1, plans=True),
}
