"""What each kind of game's search provides."""

from abc import ABC, abstractmethod
from random import Random
from typing import Generic, NamedTuple, TypeVar

from slovesa_game.rules.budget import Budget
from slovesa_game.rules.game import Variant
from slovesa_game.rules.moves import Move, Play, Position
from slovesa_game.search.words import GameWords

AnyVariant = TypeVar("AnyVariant", bound=Variant)


class Hint(NamedTuple):
    move: Move
    play: Play


class Hints(NamedTuple):
    hints: tuple[Hint, ...]
    total: int
    complete: bool


class Search(ABC, Generic[AnyVariant]):
    """Made for one request or one turn, so it is cheap to make. No method lets OutOfSteps escape."""

    def __init__(self, variant: AnyVariant, words: GameWords, budget: Budget) -> None:
        self.variant = variant
        self.words = words
        self.budget = budget

    @abstractmethod
    def hints(self, position: Position, limit: int) -> Hints:
        """The best plays, best first, with ties in a fixed order."""

    def has_play(self, position: Position) -> bool:
        """Whether a legal play is left. Out of steps, it says yes."""
        found = self.hints(position, 1)
        return bool(found.hints) or not found.complete

    @abstractmethod
    def choose(self, position: Position, level: str, random: Random) -> Move:
        """A bot's legal move, from no more than a player in its seat would see."""
