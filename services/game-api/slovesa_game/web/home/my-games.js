// The games that this browser has a seat in: those still going on, then the latest that are over.

import { boardPictureUrl } from "../api/client.js";
import { GAMES } from "../games/index.js";
import { gameLink } from "../state/places.js";
import { forgetSeats, myGameIds, tokensFor } from "../state/seats.js";
import { playerName, t } from "../strings/index.js";
import { el, fill } from "../ui/dom.js";

const MOST_READ = 20;
const MOST_FINISHED = 4;

/** It fills in when the games have been read, so the form above it does not wait. */
export function myGames(api) {
  const section = el("section", { class: "my-games" });
  const readings = myGameIds().slice(0, MOST_READ).map((id) => readGame(api, id));
  Promise.all(readings).then((found) => {
    const games = found.filter((game) => game?.kind in GAMES);
    const finished = games.filter((game) => game.result).slice(0, MOST_FINISHED);
    const shown = [...games.filter((game) => !game.result), ...finished];
    if (shown.length) fill(section, el("h2", {}, t.myGames), el("ul", {}, shown.map(entry)));
  });
  return section;
}

async function readGame(api, id) {
  try {
    return await api.getGame(id);
  } catch (error) {
    if (error.code !== "game_not_found") throw error;
    forgetSeats(id);
    return null;
  }
}

function entry(game) {
  const scores = game.players.map((player) => `${playerName(player)} ${player.score}`).join(" · ");
  const about = [el("strong", {}, t[game.kind].name), el("span", {}, scores), el("em", {}, standing(game))];
  const picture = el("img", { src: boardPictureUrl(game.id), alt: "" });
  return el("li", {}, el("a", { class: "card", href: gameLink(game.id) }, picture, el("span", {}, about)));
}

function standing({ id, result, turn, players }) {
  if (result) return t.gameOver;
  if (turn === null) return t.waiting;
  return turn in tokensFor(id) ? t.yourTurn : t.turnOf(playerName(players[turn]));
}
