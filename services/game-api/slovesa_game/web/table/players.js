// The scoreboard, with each player's last turn and the clock of the one to move.

import { serverNow } from "../api/http.js";
import { playerName, t } from "../strings/index.js";
import { classes, el, refill } from "../ui/dom.js";
import { eventText } from "./events.js";

const TICK_MS = 250;
const HURRY_SECONDS = 10;

export function createPlayers(session, signal) {
  const element = el("ol", { class: "players", "aria-label": t.players });

  function card(player) {
    const { turn, result, deadline } = session.game;
    const isToMove = player.seat === turn;
    const looks = { winner: result?.winners.includes(player.seat), out: player.resigned || !(player.name ?? player.bot) };
    const latest = session.events.findLast((event) => event.seat === player.seat && event.type !== "clock");
    return el(
      "li",
      { class: classes(looks), "aria-current": isToMove },
      el("bdi", { class: "name" }, playerName(player)),
      el("span", { class: "score" }, player.score),
      isToMove && deadline
        ? clock(deadline)
        : el("span", { class: "latest" }, player.resigned ? t.resigned : latest && eventText(latest)),
    );
  }

  const render = () => refill(element, session.game.players.map(card));
  const ticking = setInterval(() => session.game.deadline && render(), TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return { element, render };
}

/** It only shows the time: the server ends the turn, and says so with an event. */
function clock(deadline) {
  const seconds = Math.max(Math.ceil((Date.parse(deadline) - serverNow()) / 1000), 0);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  const text = parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
  const looks = { clock: true, hurry: seconds <= HURRY_SECONDS };
  return el("span", { class: classes(looks), role: "timer", title: t.timeLeft }, text);
}
