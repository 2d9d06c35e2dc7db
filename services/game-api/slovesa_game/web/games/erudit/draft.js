// A play in the making: where each tile of the rack is. The server judges it; this only keeps it possible.

import { includes, isSame, letterAt } from "../../state/cells.js";

export const STAR = "*";

/** What a slot holds now. Buying a star back puts it in the slot of the letter that paid for it. */
export const held = (slot) => (slot.bought ? STAR : slot.dealt);

export class Draft {
  /** {dealt, bought, at, letter}: the rack's tile, the cell of a star that it bought, and where it lies as what. */
  slots = [];

  #game;
  #rack = "";

  /** Follow the game. Tiles laid out ahead of the turn stay, unless another player has got there first. */
  update(game) {
    const rack = game.you?.rack ?? "";
    if (rack !== this.#rack) this.slots = [...rack].map((dealt) => ({ dealt, bought: null, at: null }));
    this.#game = game;
    this.#rack = rack;
    for (const slot of this.slots) {
      if (slot.at && letterAt(game.board, slot.at)) slot.at = null;
      if (slot.bought && !includes(game.stars, slot.bought)) this.reset(slot);
    }
  }

  slotAt(cell) {
    return this.slots.find((slot) => isSame(slot.at, cell));
  }

  buyerOf(cell) {
    return this.slots.find((slot) => isSame(slot.bought, cell));
  }

  /** A slot with this tile still in hand. */
  find(tile) {
    return this.slots.find((slot) => !slot.at && held(slot) === tile);
  }

  isFree(cell) {
    return !letterAt(this.#game.board, cell) && !this.slotAt(cell);
  }

  /** Whether the slot's tile can buy back a star on the cell. */
  canBuy(slot, cell) {
    const { erudit, stars, board } = this.#game;
    const isForSale = erudit.buy_back && includes(stars, cell) && !this.buyerOf(cell);
    return isForSale && slot !== undefined && held(slot) === letterAt(board, cell);
  }

  place(slot, cell, letter) {
    Object.assign(slot, { at: cell, letter });
  }

  buy(slot, cell) {
    Object.assign(slot, { at: null, bought: cell });
  }

  lift(slot) {
    slot.at = null;
  }

  reset(slot) {
    Object.assign(slot, { at: null, bought: null });
  }

  clear() {
    for (const slot of this.slots) this.reset(slot);
  }

  moveInRack(slot, index) {
    this.slots.splice(this.slots.indexOf(slot), 1);
    this.slots.splice(index, 0, slot);
  }

  shuffle() {
    for (const [index, slot] of [...this.slots].entries()) {
      this.moveInRack(slot, Math.floor(Math.random() * (index + 1)));
    }
  }

  load({ tiles, swaps }) {
    this.clear();
    for (const cell of swaps) this.buy(this.find(letterAt(this.#game.board, cell)), cell);
    for (const { row, col, letter, star } of tiles) this.place(this.find(star ? STAR : letter), { row, col }, letter);
  }

  move() {
    const placed = this.slots.filter((slot) => slot.at);
    if (!placed.length) return null;
    return {
      type: "play",
      tiles: placed.map((slot) => ({ ...slot.at, letter: slot.letter, star: held(slot) === STAR })),
      swaps: this.slots.map((slot) => slot.bought).filter(Boolean),
    };
  }
}
