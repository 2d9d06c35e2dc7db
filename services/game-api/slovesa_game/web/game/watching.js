// Why this screen has no moves to make.

import { HOME } from "../state/routes.js";
import { t } from "../strings/index.js";
import { el, refill } from "../ui/dom.js";

/** @param {GameContext} context */
export function createWatching({ session, route }) {
  const reason = el("p");
  const element = el("div", { class: "card stack" }, reason, el("a", { class: "button", href: HOME }, t.newGame));

  function reasonText() {
    const { status, you } = session.game;
    if (you) return t.watching.out;
    if (route.invite) return t.watching.full;
    return status === "waiting" ? t.watching.noInvite : t.watching.plain;
  }

  function render() {
    const { status, you } = session.game;
    element.hidden = status === "finished" || session.isPlaying || (status === "waiting" && you !== null);
    refill(reason, reasonText());
  }

  return { element, render };
}
