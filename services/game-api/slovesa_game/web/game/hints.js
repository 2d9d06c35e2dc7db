import { nameOf } from "../state/cells.js";
import { t } from "../strings/index.js";
import { ask, whenLoaded } from "../ui/dialog.js";
import { button, el } from "../ui/dom.js";
import { spelled } from "../words/buttons.js";

const MOST_SHOWN = 6;
// The same word often fits in many places.
const MOST_READ = 100;

/**
 * Offer the best plays, each word in its best place. Resolves with the move that is chosen, if any.
 * @param {Api} api @param {Session} session @returns {Promise<Move | undefined>}
 */
export function chooseHint(api, session) {
  /** @param {(move: Move) => void} answer @param {AbortSignal} closed */
  async function choices(answer, closed) {
    const { hints } = await api.until(closed).getHints(session.game.id, session.token, MOST_READ);
    const byWords = Map.groupBy(hints, ({ words }) =>
      words
        .map(({ word }) => word)
        .sort()
        .join(),
    );
    const lines = [...byWords.values()]
      .slice(0, MOST_SHOWN)
      .map(([{ move, words, score }]) =>
        button(
          { class: "line" },
          () => answer(move),
          el("b", { class: "words", lang: "ru" }, spelled(words)),
          el("span", { class: "aside" }, move.tiles && nameOf(move.tiles[0])),
          el("span", { class: "gain" }, `+${score}`),
        ),
      );
    return [el("p", {}, lines.length ? t.chooseHint : t.noPlays), el("div", {}, lines)];
  }
  return ask(t.bestPlays, (answer, closed) => whenLoaded(choices(answer, closed)), session.turnSignal);
}
