import { isOn, step } from "../../state/cells.js";

const ACROSS = { row: 0, col: 1 };
const DOWN = { row: 1, col: 0 };

/** @typedef {(cell: Cell) => unknown} CellTest */

/** The cell where the next tile goes, if the player has chosen one, and the way that the word runs. */
export class Cursor {
  /** @type {Cell | null} */
  cell = null;
  isDown = false;

  #shape;
  /** The cell that it has just advanced from. @type {Cell | null} */
  #previous = null;

  /** @param {string[]} shape */
  constructor(shape) {
    this.#shape = shape;
  }

  /** @param {Cell | null} cell */
  moveTo(cell) {
    this.cell = cell;
    this.#previous = null;
  }

  /** Go on to the next cell that is wanted, or nowhere if the board ends first. @param {Cell} from @param {CellTest} isWanted */
  advance(from, isWanted) {
    this.#previous = from;
    this.cell = this.#seek(from, this.isDown ? DOWN : ACROSS, isWanted);
  }

  /** Turn the word. Just after a letter it turns around that letter. @param {Cell} here @param {CellTest} isWanted */
  turn(here, isWanted) {
    this.isDown = !this.isDown;
    if (this.#previous) this.advance(this.#previous, isWanted);
    else this.cell = here;
  }

  /** The nearest cell that is wanted, looking back from this one and beginning with it. @param {Cell} from @param {CellTest} isWanted */
  lookBack(from, isWanted) {
    const { row, col } = this.isDown ? DOWN : ACROSS;
    return isWanted(from) ? from : this.#seek(from, { row: -row, col: -col }, isWanted);
  }

  /** @param {Cell} from @param {Cell} by @param {CellTest} isWanted */
  #seek(from, by, isWanted) {
    for (let cell = step(from, by); isOn(this.#shape, cell); cell = step(cell, by)) {
      if (isWanted(cell)) return cell;
    }
    return null;
  }
}
