// The grid that every game is played on. It knows cells, focus and drawing, and no rules.

import { centreOf, isOn, isSame, nameOf, step } from "../state/cells.js";
import { t } from "../strings/index.js";
import { classes, el, refill, svg } from "./dom.js";
import { tileFace, tileLabel } from "./tile.js";

const ARROWS = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};

export class Board {
  /** The one cell that Tab stops at. */
  focused;

  #shape;
  #nodes;
  #grid;
  #line = svg("path");

  /** `onPress(cell)` is for a click or Space, and `onArrow(cell)` for a move by an arrow key. */
  constructor(shape, { onPress, onArrow = () => {} }) {
    const [rows, cols] = [shape.length, shape[0].length];
    this.#shape = shape;
    this.#nodes = shape.map((line, row) =>
      [...line].map((_, col) => el("div", { role: "gridcell", tabindex: -1, "data-row": row, "data-col": col })),
    );
    const press = (cell) => {
      if (!cell) return;
      this.focus(cell);
      onPress(cell);
    };
    const onkeydown = (event) => {
      const next = ARROWS[event.key] && step(this.focused, ARROWS[event.key]);
      if (!next && event.key !== " ") return;
      event.preventDefault();
      if (!next) press(this.focused);
      else if (isOn(shape, next)) {
        this.focus(next);
        onArrow(next);
      }
    };
    this.#grid = el(
      "div",
      { role: "grid", "aria-label": t.board, onkeydown, onclick: (event) => press(this.cellOf(event.target)) },
      this.#nodes.map((nodes) => el("div", { role: "row" }, nodes)),
    );
    const overlay = svg("svg", { viewBox: `-0.5 -0.5 ${cols} ${rows}`, "aria-hidden": true }, this.#line);
    this.element = el("div", { class: "board" }, this.#grid, overlay);
    this.element.style.setProperty("--rows", rows);
    this.element.style.setProperty("--cols", cols);
    this.#rove(centreOf(shape));
  }

  focus(cell) {
    this.#rove(cell);
    this.#node(cell).focus({ preventScroll: true });
  }

  /**
   * `describe(cell)` gives {tile, marks, color, note, caption, label}, all optional. The marks are flags, which become
   * classes; the rest is for an empty cell, `label` being its note in words.
   */
  paint(describe) {
    for (const node of this.#nodes.flat()) {
      const cell = this.cellOf(node);
      const { tile, marks = {}, color = "", note, caption, label } = describe(cell);
      const spokenMarks = Object.keys(marks).map((mark) => marks[mark] && t.marks[mark]);
      const spoken = [nameOf(cell), tile ? tileLabel(tile) : t.empty, !tile && label, ...spokenMarks];
      node.className = classes(marks);
      node.dataset.color = color;
      node.setAttribute("aria-label", spoken.filter(Boolean).join(", "));
      refill(node, tile ? tileFace(tile) : note && noteFace(note, caption));
    }
  }

  /** Show the order of a word's cells, with an arrowhead on each border that it crosses. */
  trace(cells) {
    const heads = cells.slice(1).map((to, index) => arrowhead(cells[index], to));
    this.#line.setAttribute("d", heads.join(""));
  }

  cellOf(target) {
    const node = target?.closest("[role=gridcell]");
    return node ? { row: Number(node.dataset.row), col: Number(node.dataset.col) } : null;
  }

  /** The cell under a point. With `reach`, only if the point is within so many cells of its middle. */
  cellAt({ x, y }, reach = Infinity) {
    const { left, top, width } = this.#grid.getBoundingClientRect();
    const size = width / this.#shape[0].length;
    const [down, across] = [(y - top) / size, (x - left) / size];
    const cell = { row: Math.floor(down), col: Math.floor(across) };
    const isNear = Math.hypot(down - cell.row - 0.5, across - cell.col - 0.5) <= reach;
    return isOn(this.#shape, cell) && isNear ? cell : null;
  }

  #node({ row, col }) {
    return this.#nodes[row][col];
  }

  #rove(cell) {
    if (isSame(cell, this.focused)) return;
    if (this.focused) this.#node(this.focused).tabIndex = -1;
    this.#node(cell).tabIndex = 0;
    this.focused = cell;
  }
}

const noteFace = (note, caption) =>
  el("span", { class: "note", "aria-hidden": true }, caption && el("small", {}, caption), note);

function arrowhead(from, to) {
  const angle = Math.atan2(to.row - from.row, to.col - from.col);
  const corner = (turn) => {
    const direction = angle + (turn * 2 * Math.PI) / 3;
    const x = (from.col + to.col) / 2 + 0.1 * Math.cos(direction);
    const y = (from.row + to.row) / 2 + 0.1 * Math.sin(direction);
    return `${x} ${y}`;
  };
  return `M${corner(0)}L${corner(1)}L${corner(2)}z`;
}
