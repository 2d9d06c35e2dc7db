// Cells are {row, col}, and a board is a string for each row, as in the API.

const EMPTY = ".";

export const isSame = (one, other) => Boolean(one && other) && one.row === other.row && one.col === other.col;

export const includes = (cells, cell) => cells.some((each) => isSame(each, cell));

export const step = (cell, by) => ({ row: cell.row + by.row, col: cell.col + by.col });

export const isOn = (board, { row, col }) => board[row]?.[col] !== undefined;

/** The letter, or "" for a cell that is empty or off the board. */
export const letterAt = (board, { row, col }) => (board[row]?.[col] ?? EMPTY).replace(EMPTY, "");

export const centreOf = (board) => ({ row: board.length >> 1, col: board[0].length >> 1 });

export const blank = (board) => board.map((line) => EMPTY.repeat(line.length));

/** The board with these tiles on it. A bare cell is emptied. */
export function withTiles(board, tiles) {
  const rows = board.map((line) => [...line]);
  for (const { row, col, letter } of tiles) rows[row][col] = letter ?? EMPTY;
  return rows.map((letters) => letters.join(""));
}

/** A cell's name for people, such as H8. */
export const nameOf = ({ row, col }) => `${String.fromCharCode("A".charCodeAt(0) + col)}${row + 1}`;
