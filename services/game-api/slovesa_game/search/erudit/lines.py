"""The board as rows and columns, with the word that a tile on each empty cell would make across them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from slovesa_game.rules.board import EMPTY, Board, Cell
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import PREMIUM_OF
from slovesa_game.search.erudit.letter_sets import LetterSet

_LETTERS = re.compile(r"[^.]+")
_Premiums = tuple[tuple[int, int], ...]


# These are made for every search, and a class with slots is quicker to make and read than a named tuple.
@dataclass(slots=True)
class Run:
    """Adjacent letters, with the points and the word multiplier that they give to a longer word."""

    letters: str = ""
    points: int = 0
    multiplier: int = 1
    # What the run has scored earlier in this turn. A longer word replaces that score.
    scored: int = 0


@dataclass(slots=True)
class Crossing:
    """The runs on either side of an empty cell, across the line, and the letters that make them one word."""

    before: Run
    after: Run
    allowed: LetterSet


@dataclass(slots=True)
class Line:
    down: bool
    number: int
    cells: tuple[Cell, ...]
    # Each cell's letter multiplier and word multiplier.
    premiums: _Premiums
    letters: str
    # Both are by place in the line; a run is at its first letter.
    runs: dict[int, Run]
    crossings: dict[int, Crossing]


_NO_RUN = Run()
_BLOCKED = Crossing(_NO_RUN, _NO_RUN, 0)
_NO_RUN_FOLLOWS = (EMPTY, EMPTY * 2)
_Places = tuple[int, ...]
_Contents = tuple[dict[int, Run], dict[int, Crossing]]


class LineReader:
    """Reads boards, and caches their lines: the boards of one search differ in few of them."""

    def __init__(self, variant: Erudit, allowed: Callable[[str, str], LetterSet], budget: Budget) -> None:
        self._value_of = variant.tile_values.__getitem__
        self._layout = _layout(variant.premiums)
        self._allowed = allowed
        self._budget = budget
        self._cache: dict[tuple[int, str, _Places, _Places], _Contents] = {}

    def lines(self, board: Board, worthless: Sequence[Cell], new: Sequence[Cell]) -> list[Line]:
        """Rows, then columns. `new` tiles were put down earlier in this turn, so their premiums count."""
        side, blank = len(board), EMPTY * len(board)
        text = "".join(board)
        self._budget.spend(4 * side + 2 * (len(text) - text.count(EMPTY)))
        texts = (*board, *[text[col::side] for col in range(side)])
        lines = [
            Line(down, number, cells, premiums, letters, {}, {})
            for (down, number, cells, premiums), letters in zip(self._layout, texts, strict=True)
        ]
        rows, cols = lines[:side], lines[side:]
        zero_places, new_places = _by_line(worthless, side), _by_line(new, side)
        for n, line in enumerate(lines):
            if line.letters == blank:
                continue
            zeros, news = zero_places.get(n, ()), new_places.get(n, ())
            key = (n, line.letters, zeros, news)
            if (contents := self._cache.get(key)) is None:
                contents = self._cache[key] = self._read(line, zeros, news)
            line.runs, crossings = contents
            across = rows if line.down else cols
            for place, crossing in crossings.items():
                across[place].crossings[line.number] = crossing
        return lines

    def _read(self, line: Line, worthless: _Places, new: _Places) -> _Contents:
        """A line's runs, and the crossings that they make for the lines that pass their ends."""
        letters, runs, crossings = line.letters, {}, {}
        before = _NO_RUN
        for match in _LETTERS.finditer(letters):
            start, end = match.span()
            if worthless or new:
                run = runs[start] = self._marked_run(line, start, end, worthless, new)
            else:
                word = match[0]
                run = runs[start] = Run(word, sum(map(self._value_of, word)))
            if start:
                allowed = self._allowed(before.letters, run.letters)
                crossings[start - 1] = Crossing(before, run, allowed) if allowed else _BLOCKED
            if letters[end : end + 2] in _NO_RUN_FOLLOWS:
                allowed = self._allowed(run.letters, "")
                crossings[end] = Crossing(run, _NO_RUN, allowed) if allowed else _BLOCKED
                before = _NO_RUN
            else:
                before = run  # the next run is one empty cell away
        return runs, crossings

    def _marked_run(self, line: Line, start: int, end: int, worthless: _Places, new: _Places) -> Run:
        """A run in a line where some tiles score nothing, or still count their premiums."""
        points, multiplier, is_new = 0, 1, False
        for place in range(start, end):
            value = 0 if place in worthless else self._value_of(line.letters[place])
            if place in new:
                letter_times, word_times = line.premiums[place]
                value, multiplier, is_new = value * letter_times, multiplier * word_times, True
            points += value
        scored = points * multiplier if is_new and end - start > 1 else 0
        return Run(line.letters[start:end], points, multiplier, scored)


@lru_cache(maxsize=32)
def _layout(premiums: Board) -> list[tuple[bool, int, tuple[Cell, ...], _Premiums]]:
    """The fields of each line that no tile changes."""
    places, lines = range(len(premiums)), []
    for down, number in product((False, True), places):
        cells = tuple(Cell(place, number) if down else Cell(number, place) for place in places)
        lines.append((down, number, cells, tuple(PREMIUM_OF[premiums[row][col]][:2] for row, col in cells)))
    return lines


def _by_line(cells: Sequence[Cell], side: int) -> dict[int, _Places]:
    """The cells' places in their lines, which are numbered rows first."""
    places: dict[int, _Places] = {}
    for row, col in cells:
        places[row] = (*places.get(row, ()), col)
        places[side + col] = (*places.get(side + col, ()), row)
    return places
