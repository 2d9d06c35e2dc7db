// The tokens of the seats taken here, as {game id: {seat: token}}, the latest game first.
// A tab remembers its own too, so that two tabs of one browser can play each other.

import { inBrowser, inTab } from "./storage.js";

const gamesOn = (shelf) => shelf.get("seats") ?? {};

export const myGameIds = () => Object.keys(gamesOn(inBrowser));

export const tokensFor = (id) => gamesOn(inTab)[id] ?? gamesOn(inBrowser)[id] ?? {};

/** Keep the tokens from the answer to creating or joining: the server never shows them again. */
export function keepSeats({ game, seats }) {
  const tokens = Object.fromEntries(seats.map(({ seat, token }) => [seat, token]));
  const { [game.id]: earlier, ...others } = gamesOn(inBrowser);
  inBrowser.set("seats", { [game.id]: { ...earlier, ...tokens }, ...others });
  inTab.set("seats", { ...gamesOn(inTab), [game.id]: tokens });
}

/** Forget the seats that this tab plays in a game. */
export function forgetSeats(id) {
  const lost = Object.values(tokensFor(id));
  for (const shelf of [inTab, inBrowser]) {
    const games = gamesOn(shelf);
    const kept = Object.entries(games[id] ?? {}).filter(([, token]) => !lost.includes(token));
    shelf.set("seats", { ...games, [id]: kept.length ? Object.fromEntries(kept) : undefined });
  }
}
