// A play in the making: a new letter, and a word that is either traced or typed.

import { includes, isSame, letterAt, step } from "../../state/cells.js";

const AROUND = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((col) => ({ row, col })));

export class Draft {
  /** The empty cell that is chosen, and the letter for it. Either may come after the path. */
  spot = null;
  letter = "";
  path = [];
  typed = "";

  #game;

  /** Follow the game. A draft is for one board and one player. */
  update(game) {
    const before = this.#game;
    if (before?.board.join() !== game.board.join() || before.you?.seat !== game.you?.seat) this.clear();
    this.#game = game;
  }

  clear() {
    Object.assign(this, { spot: null, letter: "", path: [], typed: "" });
  }

  letterOn(cell) {
    return isSame(cell, this.spot) ? this.letter : letterAt(this.#game.board, cell);
  }

  /** Whether the new letter may go on the cell. */
  isOpen(cell) {
    const isFilled = (each) => letterAt(this.#game.board, each) !== "";
    const neighbours = AROUND.map((by) => step(cell, by)).filter((each) => this.#touch(cell, each));
    return !isFilled(cell) && neighbours.some(isFilled);
  }

  /** A tap: it chooses the empty cell, or adds a cell to the word, or takes the word back to before it. */
  tap(cell) {
    const index = this.path.findIndex((each) => isSame(each, cell));
    if (index >= 0) this.path = this.path.slice(0, index);
    else if (this.#extend(cell)) return;
    else if (this.letterOn(cell)) this.begin(cell);
    else if (this.isOpen(cell)) this.choose(cell);
  }

  choose(spot) {
    Object.assign(this, { spot, letter: "", path: [], typed: "" });
  }

  /** Begin the word anew. */
  begin(cell) {
    Object.assign(this, { path: [], typed: "" });
    this.#add(cell);
  }

  /** A finger has come to a cell. Going back the way it came undoes a step. */
  slide(cell) {
    if (isSame(cell, this.path.at(-2))) this.path.pop();
    else if (!this.path.length) this.begin(cell);
    else this.#extend(cell);
  }

  type(letter) {
    Object.assign(this, { path: [], typed: this.typed + letter });
  }

  erase() {
    if (this.typed) this.typed = this.typed.slice(0, -1);
    else if (this.path.length) this.path.pop();
    else this.clear();
  }

  load({ tiles: [{ row, col, letter }], path }) {
    Object.assign(this, { spot: { row, col }, letter, path: [...path], typed: "" });
  }

  /** The word so far, with a gap for a letter that is yet to be chosen. */
  get word() {
    return this.typed || this.path.map((cell) => this.letterOn(cell) || "_").join("");
  }

  /** A typed word goes without a path, and the server finds one. */
  move() {
    const usesLetter = this.typed ? this.typed.includes(this.letter) : includes(this.path, this.spot);
    if (!this.letter || !usesLetter || this.word.length < 2) return null;
    return { type: "play", tiles: [{ ...this.spot, letter: this.letter }], word: this.word, path: [...this.path] };
  }

  #extend(cell) {
    const end = this.path.at(-1);
    return Boolean(end) && this.#touch(end, cell) && !includes(this.path, cell) && this.#add(cell);
  }

  /** A word may cross one empty cell, which becomes the spot unless the letter already stands elsewhere. */
  #add(cell) {
    if (!this.letterOn(cell)) {
      if (this.letter || includes(this.path, this.spot) || !this.isOpen(cell)) return false;
      this.spot = cell;
    }
    this.path.push(cell);
    return true;
  }

  #touch(one, other) {
    const [down, across] = [Math.abs(one.row - other.row), Math.abs(one.col - other.col)];
    return this.#game.balda.diagonals ? Math.max(down, across) === 1 : down + across === 1;
  }
}
