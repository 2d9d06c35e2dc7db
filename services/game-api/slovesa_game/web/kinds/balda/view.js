// Adding a letter and tracing a word.

import { countEmpty, includes, isSame } from "../../state/cells.js";
import { t } from "../../strings/index.js";
import { Board } from "../../ui/board.js";
import { alphabetPad, hasKeyboard } from "../../ui/letters.js";
import { onDrag } from "../../ui/pointer.js";
import { plainWord } from "../../words/buttons.js";
import { sceneMarks } from "../marks.js";
import { Draft } from "./draft.js";
import { traceDrag } from "./tracing.js";

/** @implements {View<BaldaGame>} */
export class BaldaView {
  /** @type {HTMLElement[]} */
  tools = [];

  #draft;
  #game;

  /** @param {BaldaGame} game @param {Rules} rules @param {ViewHost} host */
  constructor(game, rules, { edit }) {
    const draft = new Draft(game);
    this.#draft = draft;
    this.#game = game;
    this.board = new Board(game.board, (cell) => edit(() => draft.tap(cell)));
    this.letters = alphabetPad(rules.alphabet, (letter) =>
      edit(() => {
        if (draft.spot) draft.letter = letter;
      }),
    );
    onDrag(this.board.element, () => traceDrag(this.board, draft, edit));
  }

  /** @param {Scene<BaldaGame>} scene */
  show({ game, canDraft, lastPlay, verdict }) {
    const draft = this.#draft;
    this.#game = game;
    draft.update(game);
    const path = (draft.typed && verdict?.words[0]?.cells) || draft.path;
    // Two words over the same cells would be hard to tell apart.
    const shownPlay = draft.spot || path.length ? undefined : lastPlay;
    this.board.paint((cell) => {
      const letter = draft.letterOn(cell);
      const marks = {
        ...sceneMarks({ lastPlay: shownPlay, verdict }, cell),
        open: canDraft && !draft.spot && draft.isOpen(cell),
        draft: isSame(cell, draft.spot),
        path: includes(path, cell),
      };
      return { tile: letter ? { letter } : undefined, marks };
    });
    this.board.trace(shownPlay?.words[0].cells ?? path);
    this.board.element.classList.toggle("traceable", canDraft);
    this.letters.classList.toggle("idle", !draft.spot);
  }

  move() {
    return this.#draft.move();
  }

  prompt() {
    const { spot, letter, word } = this.#draft;
    const wordPrompt = hasKeyboard() ? t.balda.wordOrTypePrompt : t.balda.wordPrompt;
    const advice = (!spot && t.balda.cellPrompt) || (!letter && t.balda.letterPrompt) || wordPrompt;
    return [word && plainWord(word), advice];
  }

  /** The last cell's word is checked at once, since nobody could refuse it. @param {Violation} violation */
  risk({ code }) {
    const { balda, board } = this.#game;
    return code === "word_not_playable" && balda.checking === "on_refusal" && countEmpty(board) > 1
      ? t.balda.risk
      : null;
  }

  /** The first letter typed on an empty cell goes there, and those that follow spell the word. @param {string} letter */
  type(letter) {
    const [draft, cell] = [this.#draft, this.board.focused];
    const isWaitingForLetter = draft.spot && !draft.letter && draft.path.length > 0;
    if (!isWaitingForLetter && draft.isOpen(cell) && !isSame(cell, draft.spot) && !draft.typed) draft.choose(cell);
    if (draft.letter) draft.type(letter);
    else if (draft.spot) draft.letter = letter;
  }

  space() {
    this.#draft.tap(this.board.focused);
  }

  arrow() {}

  erase() {
    this.#draft.erase();
  }

  clear() {
    this.#draft.clear();
  }

  /** @param {Move} move */
  load(move) {
    this.#draft.load(move);
  }
}
