"""Every path that spells a word with one new letter."""

from collections.abc import Iterator
from functools import lru_cache

from slovesa_game.rules.board import EMPTY, Board, Cell, around
from slovesa_game.rules.budget import Budget
from slovesa_game.search.balda.index import Openings
from slovesa_game.search.shelf import Shelf

# Cells are numbered here, row by row.
Path = tuple[int, ...]
Steps = tuple[tuple[int, int], ...]
# A path, the place in it of the empty cell (the gap), and the set of words that begin as the path does.
_Trail = tuple[Path, int | None, int]

_PATHS_AT_A_TIME = 64
_STEPS_FOR_A_WORD = 3


def walk(board: Board, steps: Steps, index: Openings, budget: Budget) -> Iterator[tuple[str, Path, int]]:
    """Each word, with its path and the place in both of the new letter.

    A filled cell narrows a path's set of words. The gap leaves it as it is, so all 32 new letters are tried
    in one go.
    """
    letters = "".join(board)
    neighbours = _neighbours(len(board), len(board[0]), steps)

    def follow(shelf: Shelf, trails: list[_Trail]) -> Iterator[tuple[str, Path, int]]:
        at, of_length, longest, followed = shelf.at, shelf.of_length, len(shelf.at), 0
        cost = shelf.weight * len(steps)
        while trails:
            path, gap, bits = trails.pop()
            length = len(path)
            if gap is not None and (whole := bits & of_length[length]):
                for word in shelf.spell(whole, budget, _STEPS_FOR_A_WORD):
                    yield word, path, gap
            if length < longest:
                column = at[length]
                for cell in neighbours[path[-1]]:
                    if (letter := letters[cell]) == EMPTY:
                        if gap is None:
                            trails.append((path + (cell,), length, bits))  # noqa: RUF005
                    elif cell not in path and (narrowed := bits & column[letter]):
                        trails.append((path + (cell,), gap, narrowed))  # noqa: RUF005
            followed += 1
            if followed == _PATHS_AT_A_TIME or not trails:
                budget.spend(followed * (cost + length // 4) // 4 + 2)
                followed = 0

    by_first, by_second = index
    for cell, letter in enumerate(letters):
        if shelf := by_second.get(letter):
            bits = shelf.at[1][letter]
            yield from follow(
                shelf, [((gap, cell), 0, bits) for gap in neighbours[cell] if letters[gap] == EMPTY]
            )
        if shelf := by_first.get(letter):
            yield from follow(shelf, [((cell,), None, shelf.at[0][letter])])


@lru_cache(maxsize=32)
def _neighbours(rows: int, cols: int, steps: Steps) -> list[Path]:
    numbers = {Cell(row, col): row * cols + col for row in range(rows) for col in range(cols)}
    return [tuple(numbers[each] for each in around(cell, steps) if each in numbers) for cell in numbers]
