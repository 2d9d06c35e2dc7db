// Each turn of a finished game beside the best play, which can be seen on the board as it was then.

import { gameAfter, gameBefore } from "../state/history.js";
import { playerName, t } from "../strings/index.js";
import { button, el, fill } from "../ui/dom.js";
import { eventText } from "./events.js";
import { spelled } from "./words.js";

export function createReview(api, session, onChange) {
  const list = el("div");
  const element = el("section", { class: "card sheet review" }, el("h2", {}, t.review), list);
  let isOpen = false;
  let lines = null;
  let chosen = null;

  async function toggle() {
    if (!lines) {
      const { turns, complete } = await api.getReview(session.game.id);
      lines = new Map(turns.map((turn) => [turn, line(turn)]));
      fill(list, el("p", { class: "aside" }, t.reviewHelp, " ", !complete && t.reviewIncomplete), [...lines.values()]);
    }
    isOpen = !isOpen;
    choose(null);
  }

  function choose(turn) {
    chosen = turn === chosen ? null : turn;
    onChange();
    // On a phone the board is above the list, and may be out of sight.
    if (chosen) document.querySelector(".board").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  function line(turn) {
    const { version, seat, score, best } = turn;
    const event = session.events.find((each) => each.version === version);
    const comparison =
      best?.score > score
        ? el("span", { class: "better" }, `${t.best} +${best.score} `, spelled(best.words))
        : best && el("span", { class: "praise" }, `✓ ${t.wasBest}`);
    return button(
      { class: "line" },
      () => choose(turn),
      el("bdi", { class: "who" }, playerName(session.game.players[seat])),
      el("span", { class: "comparison" }, el("span", {}, eventText(event)), comparison),
    );
  }

  /** What the board shows in place of the final position. */
  function scene() {
    if (!chosen) return {};
    const { best, version } = chosen;
    const before = gameBefore(session.game, session.events, version);
    if (!best) return { game: before, lastPlay: undefined };
    return { game: gameAfter(before, best.move), lastPlay: { tiles: best.move.tiles, words: best.words } };
  }

  function render() {
    element.hidden = !isOpen;
    lines?.forEach((node, turn) => node.setAttribute("aria-pressed", turn === chosen));
  }

  return { element, render, scene, toggle, isOpen: () => isOpen };
}
