"""Every path that spells a word with one new letter."""

from collections.abc import Iterator
from functools import lru_cache

from slovesa_game.rules.board import EMPTY, Board, Cell, around
from slovesa_game.rules.budget import Budget
from slovesa_game.search.balda.index import Openings

# Cells are numbered here, row by row.
Path = tuple[int, ...]
Steps = tuple[tuple[int, int], ...]

_NO_GAP = -1


def walk(
    board: Board, steps: Steps, index: Openings, budget: Budget
) -> Iterator[tuple[Path, int, list[str]]]:
    """Each path that spells something, with the place of its empty cell (the gap) and its words.

    A path carries the set of words that begin as it does. A filled cell narrows the set and the gap leaves it
    as it is, so all 32 new letters are tried in one go.
    """
    letters = "".join(board)
    neighbours = _neighbours(len(board), len(board[0]), steps)
    for first, letter in enumerate(letters):
        if letter == EMPTY:
            continue
        gaps = [(cell, first) for cell in neighbours[first] if letters[cell] == EMPTY]
        for shelves, starts, gap in ((index[0], [(first,)], _NO_GAP), (index[1], gaps, 0)):
            if not starts or not (shelf := shelves.get(letter)):
                continue
            at, longer = shelf.at, shelf.longer
            cost = shelf.weight * len(steps) // 4
            stack = [(path, gap, at[len(path) - 1][letter]) for path in starts]
            while stack:
                path, gap, bits = stack.pop()
                length = len(path)
                budget.spend(cost + length // 8)
                going_on = longer[length]
                if gap != _NO_GAP and bits.bit_length() > going_on:
                    words = shelf.pick(bits >> going_on << going_on)
                    budget.spend(2 * len(words) * shelf.weight)
                    yield path, gap, words
                if not going_on:
                    continue
                column = at[length]
                for cell in neighbours[path[-1]]:
                    if cell in path:
                        continue
                    if letters[cell] != EMPTY:
                        if narrowed := bits & column[letters[cell]]:
                            stack.append(((*path, cell), gap, narrowed))
                    elif gap == _NO_GAP:
                        stack.append(((*path, cell), length, bits & (1 << going_on) - 1))


@lru_cache(maxsize=32)
def _neighbours(rows: int, cols: int, steps: Steps) -> list[Path]:
    numbers = {Cell(row, col): row * cols + col for row in range(rows) for col in range(cols)}
    return [tuple(numbers[each] for each in around(cell, steps) if each in numbers) for cell in numbers]
