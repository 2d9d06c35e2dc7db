// Adding a letter and tracing a word. The interface is described in ../index.js.

import { includes, isSame } from "../../state/cells.js";
import { t } from "../../strings/index.js";
import { Board } from "../../ui/board.js";
import { el } from "../../ui/dom.js";
import { alphabetPad } from "../../ui/letters.js";
import { onDrag } from "../../ui/pointer.js";
import { sceneMarks } from "../marks.js";
import { Draft } from "./draft.js";
import { traceDrag } from "./tracing.js";

export class BaldaView {
  tools = [];

  #draft = new Draft();
  #grid;
  #scene;

  constructor(game, rules, { onDraft }) {
    const draft = this.#draft;
    const edit = (change) => (value) => {
      if (!this.#scene.canDraft) return;
      change(value);
      onDraft();
    };
    this.#grid = new Board(game.board, { onPress: edit((cell) => draft.tap(cell)) });
    this.board = this.#grid.element;
    this.tray = alphabetPad(rules.alphabet, edit((letter) => draft.spot && (draft.letter = letter)));
    const [begin, slide] = [edit((cell) => draft.begin(cell)), edit((cell) => draft.slide(cell))];
    onDrag(this.board, () => traceDrag(this.#grid, begin, slide));
  }

  show(scene) {
    const { game, canDraft, lastPlay, verdict } = (this.#scene = scene);
    const draft = this.#draft;
    draft.update(game);
    const path = (draft.typed && verdict?.words[0]?.cells) || draft.path;
    // Two words over the same cells would be hard to tell apart.
    const shownPlay = draft.spot || path.length ? undefined : lastPlay;
    this.#grid.paint((cell) => {
      const letter = draft.letterOn(cell);
      const marks = {
        ...sceneMarks({ lastPlay: shownPlay, verdict }, cell),
        open: canDraft && !draft.spot && draft.isOpen(cell),
        draft: isSame(cell, draft.spot),
        path: includes(path, cell),
      };
      return { tile: letter ? { letter } : undefined, marks };
    });
    this.#grid.trace(shownPlay?.words[0].cells ?? path);
    this.board.classList.toggle("traceable", canDraft);
    this.tray.classList.toggle("idle", !draft.spot);
  }

  move() {
    return this.#draft.move();
  }

  prompt() {
    const { spot, letter, word } = this.#draft;
    const advice = (!spot && t.balda.cellPrompt) || (!letter && t.balda.letterPrompt) || t.balda.wordPrompt;
    return [word && el("b", { class: "word", lang: "ru" }, word), advice];
  }

  risk({ code }) {
    return code === "word_not_playable" && this.#scene.game.balda.checking === "on_refusal" ? t.balda.risk : null;
  }

  /** The first letter typed on an empty cell goes there, and those that follow spell the word. */
  type(letter) {
    const [draft, cell] = [this.#draft, this.#grid.focused];
    const isWaitingForLetter = draft.spot && !draft.letter && draft.path.length > 0;
    if (!isWaitingForLetter && draft.isOpen(cell) && !isSame(cell, draft.spot) && !draft.typed) draft.choose(cell);
    if (draft.letter) draft.type(letter);
    else if (draft.spot) draft.letter = letter;
    this.#grid.focus(cell);
  }

  erase() {
    this.#draft.erase();
  }

  clear() {
    this.#draft.clear();
  }

  load(move) {
    this.#draft.load(move);
  }
}
