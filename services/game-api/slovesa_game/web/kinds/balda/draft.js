// A play in the making: a new letter, and a word that is either traced or typed.

import { includes, isSame, letterAt, step } from "../../state/cells.js";
import { saveDraft, savedDraft } from "../../state/drafts.js";

const AROUND = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((col) => ({ row, col })));

export class Draft {
  /** The empty cell that is chosen. It and its letter may each come after the path. @type {Cell | null} */
  spot = null;
  letter = "";
  /** @type {Cell[]} */
  path = [];
  typed = "";

  #game;

  /** @param {BaldaGame} game */
  constructor(game) {
    this.#game = game;
    this.#restore();
  }

  /** Follow the game, and save the draft. It is for one board and one player. @param {BaldaGame} game */
  update(game) {
    const before = this.#game;
    this.#game = game;
    if (before.board.join() !== game.board.join() || before.you?.seat !== game.you?.seat) this.#restore();
    saveDraft(game, { board: game.board.join(), fields: { ...this } });
  }

  clear() {
    this.choose(null);
  }

  /** @param {Cell} cell */
  letterOn(cell) {
    return isSame(cell, this.spot) ? this.letter : letterAt(this.#game.board, cell);
  }

  /** Whether the new letter may go on the cell. @param {Cell} cell */
  isOpen(cell) {
    const isFilled = (/** @type {Cell} */ each) => letterAt(this.#game.board, each) !== "";
    const neighbours = AROUND.map((by) => step(cell, by)).filter((each) => this.#touch(cell, each));
    return !isFilled(cell) && neighbours.some(isFilled);
  }

  /** It chooses the empty cell, or adds a cell to the word, or takes the word back to before it. @param {Cell} cell */
  tap(cell) {
    const index = this.path.findIndex((each) => isSame(each, cell));
    if (index >= 0) this.path = this.path.slice(0, index);
    else if (this.extend(cell)) return;
    else if (this.letterOn(cell)) this.begin(cell);
    else if (this.isOpen(cell)) this.choose(cell);
  }

  /** @param {Cell | null} spot */
  choose(spot) {
    Object.assign(this, { spot, letter: "", path: [], typed: "" });
  }

  /** Begin the word anew. @param {Cell} cell */
  begin(cell) {
    Object.assign(this, { path: [], typed: "" });
    this.#add(cell);
  }

  /** Whether the cell could be added to the word's end, and was. @param {Cell} cell */
  extend(cell) {
    const end = this.path.at(-1);
    return end !== undefined && this.#touch(end, cell) && !includes(this.path, cell) && this.#add(cell);
  }

  /** A finger has come to a cell. Going back the way it came undoes a step. @param {Cell} cell */
  slide(cell) {
    if (isSame(cell, this.path.at(-2))) this.path.pop();
    else if (!this.path.length) this.begin(cell);
    else this.extend(cell);
  }

  /** @param {string} letter */
  type(letter) {
    Object.assign(this, { path: [], typed: this.typed + letter });
  }

  erase() {
    if (this.typed) this.typed = this.typed.slice(0, -1);
    else if (this.path.length) this.path.pop();
    else this.clear();
  }

  /** @param {Move} move */
  load({ tiles, path }) {
    const [{ row, col, letter }] = tiles ?? [];
    Object.assign(this, { spot: { row, col }, letter, path: [...(path ?? [])], typed: "" });
  }

  /** The word so far, with a gap for a letter that is yet to be chosen. */
  get word() {
    return this.typed || this.path.map((cell) => this.letterOn(cell) || "_").join("");
  }

  /** A typed word goes without a path, and the server finds one. @returns {Move | null} */
  move() {
    const usesLetter = this.typed ? this.typed.includes(this.letter) : includes(this.path, this.spot);
    if (!this.spot || !this.letter || !usesLetter || this.word.length < 2) return null;
    return { type: "play", tiles: [{ ...this.spot, letter: this.letter }], word: this.word, path: [...this.path] };
  }

  #restore() {
    const saved = savedDraft(this.#game);
    this.clear();
    if (saved?.board === this.#game.board.join()) Object.assign(this, saved.fields);
  }

  /** A word may cross one empty cell, which becomes the spot unless the letter stands elsewhere. @param {Cell} cell */
  #add(cell) {
    if (!this.letterOn(cell)) {
      if (this.letter || includes(this.path, this.spot) || !this.isOpen(cell)) return false;
      this.spot = cell;
    }
    this.path.push(cell);
    return true;
  }

  /** @param {Cell} one @param {Cell} other */
  #touch(one, other) {
    const [down, across] = [Math.abs(one.row - other.row), Math.abs(one.col - other.col)];
    return this.#game.balda.diagonals ? Math.max(down, across) === 1 : down + across === 1;
  }
}
