import { isOn, step } from "../../state/cells.js";

const ACROSS = { row: 0, col: 1 };
const DOWN = { row: 1, col: 0 };

/** The cell where the next tile goes, if the player has chosen one, and the way that the word runs. */
export class Cursor {
  cell = null;
  isDown = false;

  #shape;

  constructor(shape) {
    this.#shape = shape;
  }

  /** Go on to the next cell that is wanted, or nowhere if the board ends first. */
  advance(isWanted) {
    this.cell = this.#seek(this.cell, this.isDown ? DOWN : ACROSS, isWanted);
  }

  /** The nearest cell that is wanted, looking back from this one and beginning with it. */
  lookBack(from, isWanted) {
    const { row, col } = this.isDown ? DOWN : ACROSS;
    return isWanted(from) ? from : this.#seek(from, { row: -row, col: -col }, isWanted);
  }

  #seek(from, by, isWanted) {
    for (let cell = step(from, by); isOn(this.#shape, cell); cell = step(cell, by)) {
      if (isWanted(cell)) return cell;
    }
    return null;
  }
}
