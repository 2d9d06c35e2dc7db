"""Balda's options, and the size and start that follow from them."""

from dataclasses import dataclass, replace
from typing import Self

from slovesa_game.rules.board import CORNERS, SIDES, Tile
from slovesa_game.rules.violations import Impossible, Violation

MIN_SIDE, USUAL_SIDE, MAX_SIDE = 3, 5, 15
ACROSS, DOWN = "across", "down"
INSTANT, ON_REFUSAL = "instant", "on_refusal"


@dataclass(frozen=True)
class BaldaOptions:
    """`laid_out` fills in the size and the start's place. The start word may be drawn later still."""

    rows: int | None = None
    cols: int | None = None
    start_word: str | None = None
    start_direction: str = ACROSS
    start_row: int | None = None
    start_col: int | None = None
    diagonals: bool = False
    min_word_length: int = 2
    checking: str = INSTANT
    allow_uneven: bool = False

    @property
    def steps(self) -> tuple[tuple[int, int], ...]:
        return SIDES + CORNERS if self.diagonals else SIDES

    @property
    def size(self) -> tuple[int, int]:
        """Rows and columns. One alone makes a square."""
        side = self.rows or self.cols or max(len(self.start_word or "") or USUAL_SIDE, MIN_SIDE)
        return self.rows or side, self.cols or side

    @property
    def start_length(self) -> int:
        """A drawn word fills its line, from its first letter on."""
        return len(self.start_word) if self.start_word else self._room

    @property
    def _room(self) -> int:
        rows, cols = self.size
        return (
            cols - (self.start_col or 0) if self.start_direction == ACROSS else rows - (self.start_row or 0)
        )

    def start_tiles(self, word: str) -> tuple[Tile, ...]:
        row, col, across = self.start_row or 0, self.start_col or 0, self.start_direction == ACROSS
        return tuple(
            Tile(row, col + index, letter) if across else Tile(row + index, col, letter)
            for index, letter in enumerate(word)
        )

    def laid_out(self, players: int) -> Self:
        if self.rows or self.cols or self.start_word:
            chosen = self._sized(*self.size)
        else:
            squares = [self._sized(side, side) for side in range(USUAL_SIDE, MAX_SIDE + 1)]
            fitting = [each for each in squares if not each._misfit()] or squares
            chosen = next((each for each in fitting if each._suits(players)), fitting[0])
        if field := chosen._misfit():
            raise Impossible(f"balda.{field}", "start_word_does_not_fit")
        if not (self.allow_uneven or chosen._suits(players)):
            rows, cols = self._nearest_size(*chosen.size, players)
            raise Violation("uneven_board", rows=rows, cols=cols, players=players)
        return chosen

    def _sized(self, rows: int, cols: int) -> Self:
        sized = replace(self, rows=rows, cols=cols)
        length = sized.start_length
        height, width = (1, length) if self.start_direction == ACROSS else (length, 1)
        return replace(
            sized,
            start_row=max((rows - height + 1) // 2, 0) if self.start_row is None else self.start_row,
            start_col=max((cols - width + 1) // 2, 0) if self.start_col is None else self.start_col,
        )

    def _misfit(self) -> str | None:
        """The option that puts the start word off the board."""
        rows, cols = self.size
        if (self.start_row or 0) >= rows:
            return "start_row"
        if (self.start_col or 0) >= cols:
            return "start_col"
        if self.start_length < 2:
            return "start_col" if self.start_direction == ACROSS else "start_row"
        return "start_word" if self.start_length > self._room else None

    def _suits(self, players: int) -> bool:
        rows, cols = self.size
        return not self._misfit() and (rows * cols - self.start_length) % players == 0

    def _nearest_size(self, rows: int, cols: int, players: int) -> tuple[int, int] | tuple[None, None]:
        """A square if one is near, and the larger of two that are as near."""
        sides = range(MAX_SIDE, MIN_SIDE - 1, -1)
        sizes = [(r, c) for r in sides for c in sides if self._sized(r, c)._suits(players)]
        if not sizes:
            return None, None
        return min(sizes, key=lambda s: abs(s[0] - rows) + abs(s[1] - cols) + 2 * (s[0] != s[1]))
