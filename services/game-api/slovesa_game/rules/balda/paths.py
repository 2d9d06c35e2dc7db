"""The path of a word: checking one that is given, and finding one that is not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from slovesa_game.rules.board import Board, Cell, around, is_filled, letter_at, letters_on
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.violations import Violation, forbid

Path = tuple[Cell, ...]
Steps = Sequence[tuple[int, int]]


def check_path(board: Board, path: Path, word: str, new: Cell, steps: Steps) -> None:
    jumps = [cell for last, cell in pairwise(path) if (cell.row - last.row, cell.col - last.col) not in steps]
    returns = [cell for cell, visits in Counter(path).items() if visits > 1]
    forbid("broken_path", (*jumps, *returns, *(cell for cell in path if not is_filled(board, cell))))
    if (spelled := "".join(letter_at(board, cell) for cell in path)) != word:
        raise Violation("path_mismatch", path, spelled=spelled, word=word)
    if new not in path:
        raise Violation("letter_not_used", [new])


def find_path(board: Board, word: str, new: Cell, steps: Steps, budget: Budget) -> Path:
    """Grow the word from the new cell: back to its first letter, and then on to its last."""

    def grow(path: Path, tip: Cell, letters: str) -> Iterator[Path]:
        budget.spend(2 * len(steps) + len(path) // 4)
        if not letters:
            yield path
            return
        for cell in around(tip, steps):
            if is_filled(board, cell) and letter_at(board, cell) == letters[0] and cell not in path:
                yield from grow((*path, cell), cell, letters[1:])

    if Counter(word) <= Counter(letters_on(board)):
        for index, letter in enumerate(word):
            if letter == letter_at(board, new):
                for backwards in grow((new,), new, word[:index][::-1]):
                    for path in grow(backwards[::-1], new, word[index + 1 :]):
                        return path
    raise Violation("no_path", [new], word=word)
