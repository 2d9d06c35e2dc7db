import { pause } from "../api/connection.js";
import { nullOnProblem } from "../api/problem.js";
import { noteOpponent } from "../state/user.js";
import { t } from "../strings/index.js";
import { el } from "../ui/dom.js";
import { tileFace } from "../ui/tile.js";
import { canCreate } from "../users/guest.js";
import { createMyGames } from "./my-games.js";
import { newGameForm } from "./new-game.js";

// The games stand above the form, so the screen waits this long for them, or the form would jump.
const LIST_WAIT_MS = 1500;

/** @param {Visit} visit */
export async function homeScreen(visit) {
  const { api, rules, route, signal } = visit;
  const games = createMyGames(visit, () => {
    start.scrollIntoView();
    start.querySelector("input")?.focus({ preventScroll: true });
  });
  const [opponent] = await Promise.all([
    route.opponent ? api.getUser(route.opponent).catch(nullOnProblem) : null,
    Promise.race([games.loaded, pause(LIST_WAIT_MS, signal)]),
  ]);
  if (opponent) noteOpponent(opponent.id, opponent.name);
  const start = el(
    "section",
    { class: "card new-game", "aria-label": t.newGame },
    canCreate(rules) ? newGameForm(visit) : el("p", {}, t.closed.create),
  );
  const tiles = [...t.title.toLowerCase()].map((letter) =>
    tileFace({ letter, value: rules.erudit.tile_values[letter] }),
  );
  return el(
    "div",
    { class: "home" },
    el(
      "div",
      { class: "banner" },
      el("h1", { "aria-label": t.title }, tiles),
      el("p", { class: "tagline" }, t.tagline),
    ),
    // Someone who has come to invite a player wants the form first.
    opponent ? [start, games.unfinished] : [games.unfinished, start],
    games.finished,
  );
}
