"""A board is a tuple of strings, one a row."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

Board = tuple[str, ...]

EMPTY = "."
SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


class Cell(NamedTuple):
    row: int
    col: int


class Tile(NamedTuple):
    """A letter on a cell. With `star`, a star stands for the letter."""

    row: int
    col: int
    letter: str
    star: bool = False

    @property
    def cell(self) -> Cell:
        return Cell(self.row, self.col)


def blank_board(rows: int, cols: int) -> Board:
    return (EMPTY * cols,) * rows


def is_on(board: Board, cell: Cell) -> bool:
    return 0 <= cell.row < len(board) and 0 <= cell.col < len(board[0])


def letter_at(board: Board, cell: Cell) -> str:
    return board[cell.row][cell.col]


def is_filled(board: Board, cell: Cell) -> bool:
    return is_on(board, cell) and board[cell.row][cell.col] != EMPTY


def letters_on(board: Board) -> str:
    return "".join(board).replace(EMPTY, "")


def around(cell: Cell, steps: Iterable[tuple[int, int]] = SIDES) -> Iterator[Cell]:
    """The cell's neighbours, some of which may be off the board."""
    return (Cell(cell.row + down, cell.col + right) for down, right in steps)


def with_tiles(board: Board, tiles: Iterable[Tile]) -> Board:
    rows = list(board)
    for row, col, letter, _ in tiles:
        rows[row] = rows[row][:col] + letter + rows[row][col + 1 :]
    return tuple(rows)


def stars_after(stars: Iterable[Cell], tiles: Iterable[Tile], swaps: Iterable[Cell]) -> tuple[Cell, ...]:
    return tuple(sorted({*stars, *(tile.cell for tile in tiles if tile.star)}.difference(swaps)))


def without(board: Board, cell: Cell) -> Board:
    return with_tiles(board, [Tile(*cell, EMPTY)])
