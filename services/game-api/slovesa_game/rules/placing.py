"""The checks that come first in every kind of game."""

from collections import Counter
from collections.abc import Sequence

from slovesa_game.rules.board import Board, Cell, is_filled, is_on
from slovesa_game.rules.moves import Word
from slovesa_game.rules.violations import RefusedWord, Violation, forbid


def check_cells(
    board: Board, new: Sequence[Cell], swaps: Sequence[Cell] = (), path: Sequence[Cell] = ()
) -> None:
    forbid("off_board", (cell for cell in (*new, *swaps, *path) if not is_on(board, cell)))
    forbid("duplicate_cell", (*_twice(new), *_twice(swaps)))
    forbid("cell_occupied", (cell for cell in new if is_filled(board, cell)))


def _twice(cells: Sequence[Cell]) -> list[Cell]:
    return [cell for index, cell in enumerate(cells) if cell in cells[:index]]


def check_not_repeated(words: Sequence[Word], used_words: Sequence[str]) -> None:
    made = Counter(word.word for word in words)
    if repeated := [word for word, count in made.items() if count > 1 or word in used_words]:
        cells = [cell for word in words if word.word in repeated for cell in word.cells]
        raise Violation("word_repeated", cells, [RefusedWord(word, "repeated") for word in repeated])
