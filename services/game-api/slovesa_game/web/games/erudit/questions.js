// What Erudit has to ask. Each resolves with undefined if the player thinks better of it.

import { t } from "../../strings/index.js";
import { ask } from "../../ui/dialog.js";
import { button, el, enable } from "../../ui/dom.js";
import { alphabetPad, typedLetter } from "../../ui/letters.js";
import { tileFace, tileLabel } from "../../ui/tile.js";
import { rackTile } from "./looks.js";

export function askStarLetter(alphabet) {
  return ask(t.erudit.starLetter, (answer) => {
    function onkeydown(event) {
      if (!typedLetter(event)) return;
      event.stopPropagation();
      answer(typedLetter(event));
    }
    return el("div", { tabindex: 0, autofocus: true, onkeydown }, alphabetPad(alphabet, answer));
  });
}

/** Resolves with the move. */
export function askExchange({ you, erudit, bag_size }) {
  return ask(t.erudit.exchange, (answer) => {
    const chosen = new Set();
    const move = () => ({ type: "exchange", letters: Array.from(chosen, (index) => you.rack[index]).join("") });
    const exchange = button({ class: "button primary large" }, () => answer(move()), t.erudit.exchange);
    const toggles = [...you.rack].map((letter, index) => {
      const tile = rackTile(erudit, letter);
      return button({ "aria-label": tileLabel(tile), "aria-pressed": false }, () => toggle(index), tileFace(tile));
    });

    function toggle(index) {
      if (!chosen.delete(index) && chosen.size < bag_size) chosen.add(index);
      toggles[index].setAttribute("aria-pressed", chosen.has(index));
      enable(exchange, chosen.size > 0);
    }

    enable(exchange, false);
    return [el("p", {}, t.erudit.exchangeWhich), el("div", { class: "rack" }, toggles), exchange];
  });
}
