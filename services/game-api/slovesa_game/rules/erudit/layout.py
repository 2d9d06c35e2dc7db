"""Where a play's tiles may lie, and the words that they make."""

from collections.abc import Set

from slovesa_game.rules.board import Board, Cell, around, is_filled, letters_on
from slovesa_game.rules.violations import Violation, forbid

Run = tuple[Cell, ...]


def check_connected(before: Board, new: Set[Cell]) -> None:
    if letters_on(before):
        frontier = [cell for cell in new if any(is_filled(before, each) for each in around(cell))]
    else:
        centre = Cell(len(before) // 2, len(before) // 2)
        if centre not in new:
            raise Violation("center_not_covered", [centre])
        frontier = [centre]
    loose = set(new).difference(frontier)
    while frontier and loose:
        joined = loose.intersection(around(frontier.pop()))
        loose -= joined
        frontier.extend(joined)
    forbid("not_connected", loose)


def runs(after: Board, new: Set[Cell]) -> list[Run]:
    """Each unbroken run of two or more letters that holds a new tile, in reading order."""
    found = []
    for down, right in ((0, 1), (1, 0)):
        seen: set[Cell] = set()
        for cell in new:
            if cell not in seen:
                run = _run_through(after, cell, down, right)
                seen.update(run)
                found.append(run)
    return sorted(run for run in found if len(run) > 1)


def _run_through(board: Board, cell: Cell, down: int, right: int) -> Run:
    while is_filled(board, before := Cell(cell.row - down, cell.col - right)):
        cell = before
    run = [cell]
    while is_filled(board, cell := Cell(cell.row + down, cell.col + right)):
        run.append(cell)
    return tuple(run)
