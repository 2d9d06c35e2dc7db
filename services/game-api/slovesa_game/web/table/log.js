// The moves so far, the latest on top. A screen reader reads out each new one.

import { playerName, t } from "../strings/index.js";
import { el } from "../ui/dom.js";
import { eventGain, eventText } from "./events.js";

export function createLog(session, wordButton, review) {
  const list = el("div", { role: "log", "aria-label": t.log, "data-empty": t.noMoves });
  const element = el("section", { class: "card sheet" }, el("h2", {}, t.log), list);
  let shownVersion = 0;

  function line(event) {
    const deed =
      event.type === "play"
        ? [event.words.map(({ word }) => wordButton(word)), event.bonus > 0 && t.bonus(event.bonus)]
        : eventText(event);
    return el(
      "div",
      { class: "line" },
      el("bdi", { class: "who" }, playerName(event.players[event.seat])),
      el("span", { class: "deed" }, deed),
      el("span", { class: "gain" }, eventGain(event)),
    );
  }

  function render() {
    element.hidden = review.isOpen() || session.game.status === "waiting";
    for (const event of session.events) {
      // A move's answer may come before the stream has brought the events ahead of it.
      if (event.version !== shownVersion + 1) continue;
      shownVersion = event.version;
      if (event.seat !== null) list.prepend(line(event));
    }
  }

  return { element, render };
}
