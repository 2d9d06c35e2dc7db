// Cells are {row, col}, and a board is a string for each row, as in the API.

const EMPTY = ".";

/** @param {Cell | null | undefined} one @param {Cell | null | undefined} other */
export const isSame = (one, other) => Boolean(one && other && one.row === other.row && one.col === other.col);

/** @param {Cell[]} cells @param {Cell | null} cell */
export const includes = (cells, cell) => cells.some((each) => isSame(each, cell));

/** @param {Cell} cell @param {Cell} by */
export const step = (cell, by) => ({ row: cell.row + by.row, col: cell.col + by.col });

/** @param {string[]} board @param {Cell} cell */
export const isOn = (board, { row, col }) => board[row]?.[col] !== undefined;

/** The letter, or "" for a cell that is empty or off the board. @param {string[]} board @param {Cell} cell */
export const letterAt = (board, { row, col }) => (board[row]?.[col] ?? EMPTY).replace(EMPTY, "");

/** @param {string[]} board */
export const centreOf = (board) => ({ row: board.length >> 1, col: board[0].length >> 1 });

/** @param {string[]} board */
export const blank = (board) => board.map((line) => EMPTY.repeat(line.length));

/** @param {string[]} board */
export const countEmpty = (board) => board.join("").split(EMPTY).length - 1;

/**
 * The board with these tiles on it. A bare cell is emptied.
 * @param {string[]} board @param {(Cell & {letter?: string})[]} tiles
 */
export function withTiles(board, tiles) {
  const rows = board.map((line) => [...line]);
  for (const { row, col, letter } of tiles) rows[row][col] = letter ?? EMPTY;
  return rows.map((letters) => letters.join(""));
}

/** @param {number} col */
export const columnName = (col) => String.fromCharCode("A".charCodeAt(0) + col);

/** A cell's name for people, such as H8. @param {Cell} cell */
export const nameOf = ({ row, col }) => `${columnName(col)}${row + 1}`;
