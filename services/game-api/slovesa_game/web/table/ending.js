// What can be done once a game is over.

import { boardPictureUrl } from "../api/client.js";
import { HOME } from "../state/places.js";
import { t } from "../strings/index.js";
import { button, el } from "../ui/dom.js";

export function createEnding(session, review) {
  const toggle = button({ class: "button" }, review.toggle, t.review);
  const element = el(
    "div",
    { class: "buttons" },
    el("a", { class: "button primary", href: HOME }, t.newGame),
    toggle,
    el("a", { class: "button", href: boardPictureUrl(session.game.id), target: "_blank" }, t.picture),
  );

  function render() {
    const { result } = session.game;
    element.hidden = !result;
    toggle.hidden = result?.reason === "cancelled";
    toggle.setAttribute("aria-pressed", review.isOpen());
  }

  return { element, render };
}
