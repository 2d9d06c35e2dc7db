"""The board as rows and columns, with what a tile on each empty cell would join."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from slovesa_game.rules.board import EMPTY, Board, Cell
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import PREMIUM_OF

_LETTERS = re.compile(r"[^.]+")


class Run(NamedTuple):
    """Letters in a row, as they count in a word that takes them in. `scored` is what they made this turn."""

    letters: str = ""
    points: int = 0
    multiplier: int = 1
    scored: int = 0


class Crossing(NamedTuple):
    """The word across the line at an empty cell. `allowed` are the letters that complete it."""

    allowed: str
    before: str
    after: str
    points: int
    multiplier: int
    scored: int


class Line(NamedTuple):
    down: bool
    number: int
    letters: str
    premiums: str
    # Both are by place in the line; a run is at its first letter.
    runs: dict[int, Run]
    crossings: dict[int, Crossing]

    def cell(self, place: int) -> Cell:
        return Cell(place, self.number) if self.down else Cell(self.number, place)


_NOTHING = Run()
_Marks = tuple[int, ...]


class LineReader:
    """Reads boards, and remembers lines: the boards of one search differ in few of them."""

    def __init__(self, variant: Erudit, allowed: Callable[[str, str], str], budget: Budget) -> None:
        self._values = variant.tile_values
        self._premiums = (variant.premiums, _turned(variant.premiums))
        self._allowed = allowed
        self._budget = budget
        self._read: dict[tuple[str, str, _Marks, _Marks], tuple[dict[int, Run], dict[int, Crossing]]] = {}

    def lines(self, board: Board, worthless: Sequence[Cell], fresh: Sequence[Cell]) -> list[Line]:
        """`fresh` tiles were put down earlier in this turn, so their premiums still count."""
        self._budget.spend(8 * len(board))
        rows, cols = (
            [
                Line(down, number, letters, self._premiums[down][number], {}, {})
                for number, letters in enumerate(texts)
            ]
            for down, texts in ((False, board), (True, _turned(board)))
        )
        blank = EMPTY * len(board)
        for down, lines, across in ((False, rows, cols), (True, cols, rows)):
            zeros, new = _by_line(worthless, down), _by_line(fresh, down)
            for _, number, letters, premiums, runs, _ in lines:
                if letters == blank:
                    continue
                key = (letters, premiums, zeros.get(number, ()), new.get(number, ()))
                if key not in self._read:
                    self._read[key] = self._read_line(*key)
                found, ends = self._read[key]
                runs.update(found)
                for place, crossing in ends.items():
                    across[place].crossings[number] = crossing
        return rows + cols

    def _read_line(
        self, letters: str, premiums: str, worthless: _Marks, fresh: _Marks
    ) -> tuple[dict[int, Run], dict[int, Crossing]]:
        """A line's runs, and the crossings that they are to the lines that pass their ends."""
        starting, ending = {}, {}
        for match in _LETTERS.finditer(letters):
            start, end = match.span()
            points, multiplier, is_fresh = 0, 1, False
            for place in range(start, end):
                value = 0 if place in worthless else self._values[letters[place]]
                if place in fresh:
                    premium, is_fresh = PREMIUM_OF[premiums[place]], True
                    value *= premium.letter_multiplier
                    multiplier *= premium.word_multiplier
                points += value
            scored = points * multiplier if is_fresh and end - start > 1 else 0
            starting[start] = ending[end] = Run(match[0], points, multiplier, scored)
        crossings = {}
        for place in {*ending, *(start - 1 for start in starting)} - {-1, len(letters)}:
            before, after = ending.get(place, _NOTHING), starting.get(place + 1, _NOTHING)
            crossings[place] = Crossing(
                self._allowed(before.letters, after.letters),
                before.letters,
                after.letters,
                before.points + after.points,
                before.multiplier * after.multiplier,
                before.scored + after.scored,
            )
        self._budget.spend(4 + 4 * len(crossings))
        return starting, crossings


def _turned(board: Board) -> Board:
    return tuple(map("".join, zip(*board, strict=True)))


def _by_line(cells: Sequence[Cell], down: bool) -> dict[int, _Marks]:
    places: dict[int, _Marks] = {}
    for cell in cells:
        places[cell[down]] = (*places.get(cell[down], ()), cell[not down])
    return places
