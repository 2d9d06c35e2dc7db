import { nameOf } from "../state/cells.js";
import { t } from "../strings/index.js";
import { ask } from "../ui/dialog.js";
import { button, el } from "../ui/dom.js";
import { spelled } from "./words.js";

const HOW_MANY = 6;

/** Offer the best plays. Resolves with the move that is chosen, if any. */
export async function chooseHint(session) {
  const { hints, total } = await session.hints(HOW_MANY);
  return ask(t.bestPlays, (answer) => {
    const choices = hints.map(({ move, words, score }) =>
      button(
        { class: "line" },
        () => answer(move),
        spelled(words),
        el("span", { class: "aside" }, nameOf(move.tiles[0])),
        el("span", { class: "gain" }, `+${score}`),
      ),
    );
    const found = hints.length ? t.playsFound(Math.max(total, hints.length)) : t.noPlays;
    return [el("p", {}, found), el("div", {}, choices)];
  });
}
