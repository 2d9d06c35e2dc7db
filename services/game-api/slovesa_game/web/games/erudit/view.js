// Laying tiles by tap, drag or keyboard. The interface is described in ../index.js.

import { isSame, letterAt } from "../../state/cells.js";
import { t } from "../../strings/index.js";
import { Board } from "../../ui/board.js";
import { enable } from "../../ui/dom.js";
import { tool } from "../../ui/icons.js";
import { onDrag } from "../../ui/pointer.js";
import { sceneMarks } from "../marks.js";
import { Cursor } from "./cursor.js";
import { Draft, STAR, held } from "./draft.js";
import { tileDrag } from "./dragging.js";
import { groundOf, rackTile, tileOn } from "./looks.js";
import { askExchange, askStarLetter } from "./questions.js";
import { Rack } from "./rack.js";

export class EruditView {
  #draft = new Draft();
  /** The slot that was tapped in the rack, and waits for a cell. */
  #chosen;
  #cursor;
  #grid;
  #rack;
  #exchange;
  #shuffle;
  #rules;
  #scene;

  constructor(game, rules, { onDraft, offer }) {
    const edit = (change) => async (...values) => {
      if (!this.#scene.canDraft) return;
      await change(...values);
      onDraft();
    };
    this.#rules = rules;
    this.#cursor = new Cursor(game.board);
    this.#grid = new Board(game.board, {
      onPress: edit((cell) => this.#pressCell(cell)),
      onArrow: edit((cell) => (this.#cursor.cell = this.#chosen ? null : cell)),
    });
    this.#rack = new Rack(edit((index) => this.#pressSlot(this.#draft.slots[index])));
    this.#exchange = tool("exchange", t.erudit.exchange, () => offer(askExchange(this.#scene.game)));
    this.#shuffle = tool("shuffle", t.erudit.shuffle, edit(() => this.#draft.shuffle()));
    this.board = this.#grid.element;
    this.tray = this.#rack.element;
    this.tools = [this.#shuffle, this.#exchange];

    const drop = edit((slot, point) => this.#drop(slot, point));
    const grab = ({ target }) => {
      const slot = this.#draft.slots[this.#rack.indexOf(target)] ?? this.#draft.slotAt(this.#grid.cellOf(target));
      const face = target.closest(".tile");
      return slot && face && this.#scene.canDraft && tileDrag(face, (point) => drop(slot, point));
    };
    onDrag(this.board, grab);
    onDrag(this.tray, grab);
  }

  show(scene) {
    const { game, canDraft, canMove } = (this.#scene = scene);
    const draft = this.#draft;
    draft.update(game);
    if (!draft.slots.includes(this.#chosen)) this.#chosen = undefined;
    this.#grid.paint((cell) => ({
      ...groundOf(game, this.#rules, cell),
      tile: tileOn(game, draft, cell),
      marks: {
        ...sceneMarks(scene, cell),
        draft: Boolean(draft.slotAt(cell) ?? draft.buyerOf(cell)),
        [this.#cursor.isDown ? "cursor-down" : "cursor-across"]: isSame(cell, this.#cursor.cell),
      },
    }));
    const inHand = draft.slots.map((slot) => (slot.at ? undefined : rackTile(game.erudit, held(slot))));
    this.#rack.paint(inHand, draft.slots.indexOf(this.#chosen));
    enable(this.#shuffle, canDraft);
    enable(this.#exchange, canMove && game.bag_size > 0);
  }

  move() {
    return this.#draft.move();
  }

  prompt() {
    if (this.#draft.slots.some((slot) => slot.bought)) return t.erudit.starPrompt;
    return this.#scene.game.used_words.length ? t.erudit.prompt : t.erudit.firstPrompt;
  }

  risk() {
    return null;
  }

  type(letter, asStar) {
    const draft = this.#draft;
    const cell = (this.#cursor.cell ??= this.#grid.focused);
    const slot = (asStar && draft.find(STAR)) || draft.find(letter) || draft.find(STAR);
    if (draft.isFree(cell) && slot) draft.place(slot, cell, letter);
    else if (draft.canBuy(slot, cell)) draft.buy(slot, cell);
    // A word may be typed from a letter that is already there.
    else if (letterAt(this.#scene.game.board, cell) !== letter) return;
    this.#advance();
  }

  erase() {
    const draft = this.#draft;
    const cell = this.#cursor.lookBack(this.#grid.focused, (each) => draft.slotAt(each) ?? draft.buyerOf(each));
    if (!cell) return;
    this.#takeBack(cell);
    this.#grid.focus((this.#cursor.cell = cell));
  }

  clear() {
    this.#draft.clear();
    this.#letGo();
  }

  load(move) {
    this.#draft.load(move);
    this.#letGo();
  }

  async #pressCell(cell) {
    const [draft, cursor, chosen] = [this.#draft, this.#cursor, this.#chosen];
    const buyer = chosen ?? draft.find(letterAt(this.#scene.game.board, cell));
    const isAgain = isSame(cell, cursor.cell);
    this.#letGo();
    if (draft.canBuy(buyer, cell)) draft.buy(buyer, cell);
    else if (this.#takeBack(cell)) return;
    else if (chosen) await this.#put(chosen, cell);
    else Object.assign(cursor, { cell, isDown: isAgain ? !cursor.isDown : cursor.isDown });
  }

  async #pressSlot(slot) {
    const { cell } = this.#cursor;
    if (!cell || !this.#draft.isFree(cell)) this.#chosen = slot === this.#chosen ? undefined : slot;
    else if (await this.#put(slot, cell)) this.#advance();
  }

  async #drop(slot, point) {
    const cell = this.#grid.cellAt(point);
    const index = this.#rack.indexOf(document.elementFromPoint(point.x, point.y));
    this.#letGo();
    if (!cell) this.#draft.lift(slot);
    else if (this.#draft.canBuy(slot, cell)) this.#draft.buy(slot, cell);
    else await this.#put(slot, cell);
    if (index >= 0) this.#draft.moveInRack(slot, index);
  }

  /** Whether the tile was put down. A star coming from the rack is asked its letter. */
  async #put(slot, cell) {
    if (!this.#draft.isFree(cell)) return false;
    const known = slot.at ? slot.letter : held(slot);
    const letter = known === STAR ? await askStarLetter(this.#rules.alphabet) : known;
    if (letter) this.#draft.place(slot, cell, letter);
    return Boolean(letter);
  }

  /** Whether the draft had anything on the cell. */
  #takeBack(cell) {
    const [placed, buyer] = [this.#draft.slotAt(cell), this.#draft.buyerOf(cell)];
    if (placed) this.#draft.lift(placed);
    if (buyer) this.#draft.reset(buyer);
    return Boolean(placed ?? buyer);
  }

  #advance() {
    this.#cursor.advance((cell) => this.#draft.isFree(cell));
    if (this.#cursor.cell) this.#grid.focus(this.#cursor.cell);
  }

  #letGo() {
    this.#chosen = undefined;
    this.#cursor.cell = null;
  }
}
