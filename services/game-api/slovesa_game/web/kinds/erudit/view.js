// Laying tiles by tap, drag or keyboard.

import { isSame, letterAt } from "../../state/cells.js";
import { t } from "../../strings/index.js";
import { Board } from "../../ui/board.js";
import { enable } from "../../ui/dom.js";
import { tool } from "../../ui/icons.js";
import { hasKeyboard } from "../../ui/letters.js";
import { onDrag } from "../../ui/pointer.js";
import { sceneMarks } from "../marks.js";
import { premiumOf, rackTile, tileOn } from "./appearance.js";
import { Cursor } from "./cursor.js";
import { Draft, held, STAR } from "./draft.js";
import { tileDrag } from "./dragging.js";
import { askExchange, askStarLetter } from "./questions.js";
import { Rack } from "./rack.js";

/** @typedef {import("./draft.js").Slot} Slot */

/** @implements {View<EruditGame>} */
export class EruditView {
  /** The slot that was tapped in the rack, and waits for a cell. @type {Slot | undefined} */
  #chosen;
  #draft;
  #cursor;
  #rack;
  #exchange;
  #shuffle;
  #game;
  #rules;
  #host;

  /** @param {EruditGame} game @param {Rules} rules @param {ViewHost} host */
  constructor(game, rules, host) {
    const { edit } = host;
    const draft = new Draft(game);
    const dealt = () => draft.slots.map((slot) => slot.dealt);
    this.#draft = draft;
    this.#game = game;
    this.#rules = rules;
    this.#host = host;
    this.#cursor = new Cursor(game.board);
    this.#rack = new Rack((index) => edit(() => this.#pressSlot(draft.slots[index])));
    this.#exchange = tool("exchange", t.erudit.exchange, () =>
      host.offer(askExchange(this.#game, dealt(), host.turn())),
    );
    this.#shuffle = tool("shuffle", t.erudit.shuffle, () => edit(() => draft.shuffle()));
    this.board = new Board(game.board, (cell) => edit(() => this.#pressCell(cell)));
    this.letters = this.#rack.element;
    this.tools = [this.#shuffle, this.#exchange];

    /** @param {Element} target */
    const grab = (target) => {
      const slot = draft.slots[this.#rack.indexOf(target)] ?? draft.slotAt(this.board.cellOf(target));
      const face = target.closest(".tile");
      return slot && face ? tileDrag(face, (point) => edit(() => this.#drop(slot, point))) : undefined;
    };
    onDrag(this.board.element, grab);
    onDrag(this.letters, grab);
  }

  /** @param {Scene<EruditGame>} scene */
  show(scene) {
    const { game, canDraft, canMove } = scene;
    const draft = this.#draft;
    this.#game = game;
    draft.update(game);
    if (!game.you) this.#letGo();
    if (this.#chosen && !draft.slots.includes(this.#chosen)) this.#chosen = undefined;
    this.board.paint((cell) => ({
      ...premiumOf(game, this.#rules, cell),
      tile: tileOn(game, draft, cell),
      marks: {
        ...sceneMarks(scene, cell),
        draft: Boolean(draft.slotAt(cell) ?? draft.buyerOf(cell)),
        [this.#cursor.isDown ? "cursor-down" : "cursor-across"]: isSame(cell, this.#cursor.cell),
      },
    }));
    const inHand = draft.slots.map((slot) => (slot.at ? undefined : rackTile(game, held(slot))));
    this.#rack.paint(inHand, this.#chosen ? draft.slots.indexOf(this.#chosen) : -1);
    enable(this.#shuffle, canDraft);
    enable(this.#exchange, canMove && game.bag_size > 0);
  }

  move() {
    return this.#draft.move();
  }

  prompt() {
    if (this.#draft.slots.some((slot) => slot.bought)) return t.erudit.starPrompt;
    const goal = this.#game.used_words.length ? t.erudit.prompt : t.erudit.firstPrompt;
    return `${goal} ${hasKeyboard() ? t.erudit.dragOrType : t.erudit.dragOrTap}`;
  }

  risk() {
    return null;
  }

  /** @param {string} letter @param {boolean} asStar */
  type(letter, asStar) {
    const draft = this.#draft;
    const cell = this.#cursor.cell ?? this.board.focused;
    const slot = (asStar && draft.find(STAR)) || draft.find(letter);
    this.#cursor.cell = cell;
    if (draft.isFree(cell)) {
      if (!slot) return this.#host.warn(t.erudit.notInRack(letter.toUpperCase(), Boolean(draft.find(STAR))));
      draft.place(slot, cell, letter);
    } else {
      // A word may be typed from a letter that is already there.
      const isThere = letterAt(this.#game.board, cell) === letter;
      if (!draft.buy(slot, cell) && !isThere) return;
    }
    this.#advance(cell);
  }

  /** It puts down a tile that was chosen in the rack, and otherwise turns the word. */
  space() {
    if (this.#chosen) return this.#pressCell(this.board.focused);
    this.#cursor.turn(this.board.focused, (cell) => this.#draft.isFree(cell));
    this.board.focus(this.#cursor.cell ?? undefined);
  }

  arrow() {
    this.#cursor.moveTo(this.#chosen ? null : this.board.focused);
  }

  erase() {
    const draft = this.#draft;
    const cell = this.#cursor.lookBack(this.board.focused, (each) => draft.slotAt(each) ?? draft.buyerOf(each));
    if (!cell) return;
    draft.takeBack(cell);
    this.#cursor.moveTo(cell);
    this.board.focus(cell);
  }

  clear() {
    this.#draft.clear();
    this.#letGo();
  }

  /** @param {Move} move */
  load(move) {
    this.#draft.load(move);
    this.#letGo();
  }

  /** @param {Cell} cell */
  async #pressCell(cell) {
    const [draft, cursor, chosen] = [this.#draft, this.#cursor, this.#chosen];
    const isAgain = isSame(cell, cursor.cell);
    this.#letGo();
    if (draft.buy(chosen ?? draft.find(letterAt(this.#game.board, cell)), cell) || draft.takeBack(cell)) return;
    if (chosen) await this.#put(chosen, cell);
    else Object.assign(cursor, { cell, isDown: isAgain ? !cursor.isDown : cursor.isDown });
  }

  /** @param {Slot} slot */
  async #pressSlot(slot) {
    const { cell } = this.#cursor;
    if (!cell || !this.#draft.isFree(cell)) this.#chosen = slot === this.#chosen ? undefined : slot;
    else if (await this.#put(slot, cell)) this.#advance(cell);
  }

  /** @param {Slot} slot @param {Point} point */
  async #drop(slot, point) {
    // The rack may have changed during the drag.
    if (!this.#draft.slots.includes(slot)) return;
    const cell = this.board.cellAt(point);
    const index = this.#rack.indexOf(document.elementFromPoint(point.x, point.y));
    this.#letGo();
    if (!cell) this.#draft.lift(slot);
    else if (!this.#draft.buy(slot, cell)) await this.#put(slot, cell);
    if (index >= 0) this.#draft.moveInRack(slot, index);
  }

  /** Whether the tile was put down. A star coming from the rack is asked its letter. @param {Slot} slot @param {Cell} cell */
  async #put(slot, cell) {
    if (!this.#draft.isFree(cell)) return false;
    const known = slot.at ? slot.letter : held(slot);
    const letter = known === STAR ? await askStarLetter(this.#rules.alphabet, this.#host.turn()) : known;
    if (letter) this.#draft.place(slot, cell, letter);
    return Boolean(letter);
  }

  /** @param {Cell} from */
  #advance(from) {
    this.#cursor.advance(from, (cell) => this.#draft.isFree(cell));
    this.board.focus(this.#cursor.cell ?? from);
  }

  #letGo() {
    this.#chosen = undefined;
    this.#cursor.moveTo(null);
  }
}
