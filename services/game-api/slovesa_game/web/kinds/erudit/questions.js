// What Erudit has to ask. Each resolves with undefined if the player thinks better of it, or the turn ends.

import { t } from "../../strings/index.js";
import { ask } from "../../ui/dialog.js";
import { button, el, enable } from "../../ui/dom.js";
import { alphabetPad, typedLetter } from "../../ui/letters.js";
import { tileFace, tileLabel } from "../../ui/tile.js";
import { rackTile } from "./appearance.js";

/** @param {string} alphabet @param {AbortSignal} turn @returns {Promise<string | undefined>} */
export function askStarLetter(alphabet, turn) {
  /** @param {(letter?: string) => void} answer */
  function content(answer) {
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      if (!typedLetter(event)) return;
      event.stopPropagation();
      answer(typedLetter(event));
    }
    return el("div", { tabindex: 0, autofocus: true, onkeydown }, alphabetPad(alphabet, answer));
  }
  return ask(t.erudit.starLetter, content, turn);
}

/**
 * @param {EruditGame} game @param {string[]} rack In the player's own order. @param {AbortSignal} turn
 * @returns {Promise<Move | undefined>}
 */
export function askExchange(game, rack, turn) {
  /** @param {(move: Move) => void} answer */
  function content(answer) {
    const chosen = new Set();
    const move = () => ({ type: "exchange", letters: Array.from(chosen, (index) => rack[index]).join("") });
    const exchange = button({ class: "button primary large" }, () => answer(move()), t.erudit.exchange);
    const toggles = rack.map((letter, index) => {
      const tile = rackTile(game, letter);
      return button({ "aria-label": tileLabel(tile), "aria-pressed": false }, () => toggle(index), tileFace(tile));
    });

    /** @param {number} index */
    function toggle(index) {
      if (!chosen.delete(index) && chosen.size < game.bag_size) chosen.add(index);
      toggles[index].ariaPressed = String(chosen.has(index));
      enable(exchange, chosen.size > 0);
    }

    enable(exchange, false);
    return [el("p", {}, t.erudit.exchangeWhich), el("div", { class: "rack" }, toggles), exchange];
  }
  return ask(t.erudit.exchange, content, turn);
}
