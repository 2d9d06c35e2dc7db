// While a game waits: the link that a friend joins by.

import { forgetSeats } from "../state/seats.js";
import { HOME, inviteLink } from "../state/places.js";
import { t } from "../strings/index.js";
import { button, el, fill } from "../ui/dom.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export function createInvite(session) {
  const { id, you } = session.game;
  const link = el("input", {
    type: "text",
    readonly: true,
    value: you?.invite && inviteLink(id, you.invite),
    "aria-label": t.inviteLink,
    onfocus: () => link.select(),
  });
  const copy = button({ class: "button primary", "aria-live": "polite" }, copyLink, t.copy);
  const element = el(
    "section",
    { class: "card stack invite" },
    el("p", {}, t.sendLink),
    el("div", { class: "buttons" }, link, copy),
    LOOPBACK.includes(location.hostname) && el("p", { class: "aside" }, t.localLink),
    button({ class: "button" }, leave, t.leave),
  );

  async function copyLink() {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
    } catch {
      // Plain http has no clipboard API. If the old way fails too, the link is at least selected.
      if (!document.execCommand("copy")) return;
    }
    fill(copy, t.copied);
  }

  async function leave() {
    await session.move({ type: "resign" });
    forgetSeats(id);
    location.hash = HOME;
  }

  return { element, render: () => (element.hidden = !session.game.you?.invite) };
}
