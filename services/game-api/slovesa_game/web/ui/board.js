// The grid that every game is played on. It knows cells, focus and drawing, and no rules.

import { centreOf, columnName, isOn, isSame, nameOf, step } from "../state/cells.js";
import { t } from "../strings/index.js";
import { classes, el, refill, svg } from "./dom.js";
import { tileFace, tileLabel } from "./tile.js";

/**
 * @typedef {object} CellLook All but `tile` and `marks` is for an empty cell.
 * @property {TileFace} [tile]
 * @property {Record<string, boolean>} marks Flags, which become classes.
 * @property {string} [color]
 * @property {string} [note]
 * @property {string} [caption]
 * @property {string} [label] The note in words.
 */

export class Board {
  #shape;
  #nodes;
  #grid;
  #line = svg("path");

  /** @param {string[]} shape @param {(cell: Cell) => void} onPress */
  constructor(shape, onPress) {
    const [rows, cols] = [shape.length, shape[0].length];
    this.#shape = shape;
    this.#nodes = shape.map((line, row) =>
      [...line].map((_, col) => el("div", { role: "gridcell", tabindex: -1, "data-row": row, "data-col": col })),
    );
    const onclick = (/** @type {{target: Element}} */ { target }) => {
      const cell = this.cellOf(target);
      if (!cell) return;
      this.focus(cell);
      onPress(cell);
    };
    this.#grid = el(
      "div",
      { role: "grid", "aria-label": t.board, onclick },
      this.#nodes.map((nodes) => el("div", { role: "row" }, nodes)),
    );
    const overlay = svg("svg", { viewBox: `-0.5 -0.5 ${cols} ${rows}`, "aria-hidden": true }, this.#line);
    const rulers = [ruler("columns", cols, columnName), ruler("rows", rows, (row) => row + 1)];
    this.element = el("div", { class: "board" }, rulers, this.#grid, overlay);
    this.element.style.setProperty("--rows", String(rows));
    this.element.style.setProperty("--cols", String(cols));
    /** The one cell that Tab stops at. */
    this.focused = centreOf(shape);
    this.#node(this.focused).tabIndex = 0;
  }

  focus(cell = this.focused) {
    if (!isSame(cell, this.focused)) {
      this.#node(this.focused).tabIndex = -1;
      this.#node(cell).tabIndex = 0;
      this.focused = cell;
    }
    this.#node(cell).focus({ preventScroll: true });
  }

  /** Move the focus by a step, unless the board ends there. @param {Cell} by */
  moveFocus(by) {
    const next = step(this.focused, by);
    this.focus(isOn(this.#shape, next) ? next : this.focused);
  }

  /** @param {(cell: Cell) => CellLook} describe */
  paint(describe) {
    for (const [row, nodes] of this.#nodes.entries()) {
      for (const [col, node] of nodes.entries()) paintCell(node, { row, col }, describe({ row, col }));
    }
  }

  /** Show the order of a word's cells, with an arrowhead on each border that it crosses. @param {Cell[]} cells */
  trace(cells) {
    const heads = cells.slice(1).map((to, index) => arrowhead(cells[index], to));
    this.#line.setAttribute("d", heads.join(""));
  }

  /** @param {Element} target */
  cellOf(target) {
    const node = target.closest("[role=gridcell]");
    return node instanceof HTMLElement ? { row: Number(node.dataset.row), col: Number(node.dataset.col) } : null;
  }

  /** The cell under a point. With `reach`, only if the point is within so many cells of its middle. @param {Point} point */
  cellAt({ x, y }, reach = Infinity) {
    const { left, top, width } = this.#grid.getBoundingClientRect();
    const size = width / this.#shape[0].length;
    const [down, across] = [(y - top) / size, (x - left) / size];
    const cell = { row: Math.floor(down), col: Math.floor(across) };
    const isNear = Math.hypot(down - cell.row - 0.5, across - cell.col - 0.5) <= reach;
    return isOn(this.#shape, cell) && isNear ? cell : null;
  }

  /** @param {Cell} cell */
  #node({ row, col }) {
    return this.#nodes[row][col];
  }
}

/** @param {HTMLElement} node @param {Cell} cell @param {CellLook} look */
function paintCell(node, cell, { tile, marks, color = "", note, caption, label }) {
  const spokenMarks = Object.keys(marks).map((mark) => marks[mark] && t.marks[mark]);
  const spoken = [nameOf(cell), tile ? tileLabel(tile) : t.empty, !tile && label, ...spokenMarks];
  node.className = classes(marks);
  node.dataset.color = color;
  node.setAttribute("aria-label", spoken.filter(Boolean).join(", "));
  const noteFace =
    note && el("span", { class: "note", "aria-hidden": true }, caption && el("small", {}, caption), note);
  refill(node, tile ? tileFace(tile) : noteFace);
}

/** The coordinates along one edge. @param {string} edge @param {number} length @param {(index: number) => Content} name */
const ruler = (edge, length, name) =>
  el(
    "div",
    { class: `ruler ${edge}`, "aria-hidden": true },
    Array.from({ length }, (_, index) => el("span", {}, name(index))),
  );

/** @param {Cell} from @param {Cell} to */
function arrowhead(from, to) {
  const angle = Math.atan2(to.row - from.row, to.col - from.col);
  const corner = (/** @type {number} */ turn) => {
    const direction = angle + (turn * 2 * Math.PI) / 3;
    const x = (from.col + to.col) / 2 + 0.1 * Math.cos(direction);
    const y = (from.row + to.row) / 2 + 0.1 * Math.sin(direction);
    return `${x} ${y}`;
  };
  return `M${corner(0)}L${corner(1)}L${corner(2)}z`;
}
