// A play in the making: where each tile of the rack is. The server judges it; this only keeps it possible.

import { includes, isSame, letterAt } from "../../state/cells.js";
import { saveDraft, savedDraft } from "../../state/drafts.js";

export const STAR = "*";

/**
 * @typedef {object} Slot
 * @property {string} dealt The rack's tile.
 * @property {Cell | null} bought The cell of a star that it has bought back.
 * @property {Cell | null} at Where it lies.
 * @property {string} letter What it lies as.
 */

/** What a slot holds now. Buying a star back puts it in the slot of the letter that paid for it. @param {Slot} slot */
export const held = (slot) => (slot.bought ? STAR : slot.dealt);

export class Draft {
  /** @type {Slot[]} */
  slots = [];

  #game;

  /** @param {EruditGame} game */
  constructor(game) {
    this.#game = game;
    this.#restore();
  }

  /**
   * Follow the game, and save the draft. Tiles laid out ahead of the turn stay, unless another player has got
   * there first.
   * @param {EruditGame} game
   */
  update(game) {
    const before = this.#game.you;
    this.#game = game;
    if (before?.rack !== game.you?.rack || before?.seat !== game.you?.seat) this.#restore();
    for (const slot of this.slots) {
      if (slot.at && letterAt(game.board, slot.at)) slot.at = null;
      if (slot.bought && !includes(game.stars, slot.bought)) this.reset(slot);
    }
    saveDraft(game, { rack: game.you?.rack, slots: this.slots });
  }

  /** @param {Cell | null} cell */
  slotAt(cell) {
    return this.slots.find((slot) => isSame(slot.at, cell));
  }

  /** @param {Cell} cell */
  buyerOf(cell) {
    return this.slots.find((slot) => isSame(slot.bought, cell));
  }

  /** A slot with this tile still in hand. @param {string} tile */
  find(tile) {
    return this.slots.find((slot) => !slot.at && held(slot) === tile);
  }

  /** @param {Cell} cell */
  isFree(cell) {
    return !letterAt(this.#game.board, cell) && !this.slotAt(cell);
  }

  /** Whether the slot's tile could buy back a star on the cell, and has. @param {Slot | undefined} slot @param {Cell} cell */
  buy(slot, cell) {
    const { erudit, stars, board } = this.#game;
    const isForSale = erudit.buy_back && includes(stars, cell) && !this.buyerOf(cell);
    if (!slot || !isForSale || held(slot) !== letterAt(board, cell)) return false;
    Object.assign(slot, { at: null, bought: cell });
    return true;
  }

  /** @param {Slot} slot @param {Cell} cell @param {string} letter */
  place(slot, cell, letter) {
    Object.assign(slot, { at: cell, letter });
  }

  /** @param {Slot} slot */
  lift(slot) {
    slot.at = null;
  }

  /** @param {Slot} slot */
  reset(slot) {
    Object.assign(slot, { at: null, bought: null });
  }

  /** Whether the draft had anything on the cell. @param {Cell} cell */
  takeBack(cell) {
    const [placed, buyer] = [this.slotAt(cell), this.buyerOf(cell)];
    if (placed) this.lift(placed);
    if (buyer) this.reset(buyer);
    return Boolean(placed ?? buyer);
  }

  clear() {
    for (const slot of this.slots) this.reset(slot);
  }

  /** @param {Slot} slot @param {number} index */
  moveInRack(slot, index) {
    this.slots.splice(this.slots.indexOf(slot), 1);
    this.slots.splice(index, 0, slot);
  }

  shuffle() {
    for (const [index, slot] of [...this.slots].entries()) {
      this.moveInRack(slot, Math.floor(Math.random() * (index + 1)));
    }
  }

  /** @param {Move} move */
  load({ tiles, swaps }) {
    this.clear();
    for (const cell of swaps ?? []) this.buy(this.find(letterAt(this.#game.board, cell)), cell);
    for (const { row, col, letter, star } of tiles ?? []) {
      const slot = this.find(star ? STAR : letter);
      if (slot) this.place(slot, { row, col }, letter);
    }
  }

  /** @returns {Move | null} */
  move() {
    const tiles = this.slots.flatMap((slot) =>
      slot.at ? { ...slot.at, letter: slot.letter, star: held(slot) === STAR } : [],
    );
    return tiles.length ? { type: "play", tiles, swaps: this.slots.flatMap((slot) => slot.bought ?? []) } : null;
  }

  #restore() {
    const [saved, rack] = [savedDraft(this.#game), this.#game.you?.rack ?? ""];
    this.slots =
      saved?.rack === rack ? saved.slots : [...rack].map((dealt) => ({ dealt, bought: null, at: null, letter: "" }));
  }
}
