"""Where a play's tiles may lie, and the words that they make."""

from collections.abc import Set

from slovesa_game.rules.board import EMPTY, Board, Cell, letters_on
from slovesa_game.rules.violations import Violation, forbid

Run = tuple[Cell, ...]


def check_connected(before: Board, new: Set[Cell]) -> None:
    if letters_on(before):
        frontier = [cell for cell in new if _touches_a_letter(before, *cell)]
    else:
        centre = Cell(len(before) // 2, len(before) // 2)
        if centre not in new:
            raise Violation("center_not_covered", [centre])
        frontier = [centre]
    loose = set(new).difference(frontier)
    while frontier and loose:
        row, col = frontier.pop()
        joined = [cell for cell in loose if abs(cell.row - row) + abs(cell.col - col) == 1]
        loose.difference_update(joined)
        frontier += joined
    forbid("not_connected", loose)


def _touches_a_letter(board: Board, row: int, col: int) -> bool:
    across = board[row][max(col - 1, 0) : col + 2]
    down = [line[col] for line in board[max(row - 1, 0) : row + 2]]
    return bool("".join([across, *down]).strip(EMPTY))


def runs(after: Board, new: Set[Cell]) -> list[Run]:
    """Each unbroken run of two or more letters that holds a new tile, in reading order."""
    across = {(row, _span(after[row], col)) for row, col in new}
    columns = {col: "".join([line[col] for line in after]) for col in {col for _, col in new}}
    down = {(col, _span(columns[col], row)) for row, col in new}
    return sorted(
        [tuple([Cell(row, col) for col in cols]) for row, cols in across if len(cols) > 1]
        + [tuple([Cell(row, col) for row in rows]) for col, rows in down if len(rows) > 1]
    )


def _span(line: str, place: int) -> range:
    """The places of the unbroken letters around this one."""
    return range(line.rfind(EMPTY, 0, place) + 1, (line + EMPTY).index(EMPTY, place))
