// The tokens of the seats that belong to this browser and not to a user, as {game id: {seat: token}}, the latest
// game first: games on one screen, and games begun without a user. A tab's own seats come before the browser's.

import { inBrowser, inTab } from "./storage.js";

/** @param {typeof inBrowser} store @returns {Record<string, Record<number, string>>} */
const gamesIn = (store) => store.get("seats") ?? {};

export const savedGameIds = () => Object.keys(gamesIn(inBrowser));

/** @param {string} id @returns {Record<number, string>} */
export const tokensFor = (id) => ({ ...(gamesIn(inTab)[id] ?? gamesIn(inBrowser)[id]) });

/** Keep the tokens from the answer to creating or joining: the server never shows them again. @param {Seating} seating */
export function keepSeats({ game, seats }) {
  const tokens = Object.fromEntries(seats.map(({ seat, token }) => [seat, token]));
  const { [game.id]: earlier, ...others } = gamesIn(inBrowser);
  inBrowser.set("seats", { [game.id]: { ...earlier, ...tokens }, ...others });
}

/** Forget a token that no longer works. @param {string} id @param {string} lost */
export function forgetSeat(id, lost) {
  for (const store of [inTab, inBrowser]) {
    const games = gamesIn(store);
    const kept = Object.entries(games[id] ?? {}).filter(([, token]) => token !== lost);
    store.set("seats", { ...games, [id]: kept.length ? Object.fromEntries(kept) : undefined });
  }
}
