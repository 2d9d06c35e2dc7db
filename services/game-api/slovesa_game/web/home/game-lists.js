// Reading the games for the home screen: the user's, and those whose seats this browser keeps.

import { nullOn } from "../api/problem.js";
import { readGame } from "../state/reading.js";
import { forgetSeat, savedGameIds, tokensFor } from "../state/seats.js";
import { inBrowser } from "../state/storage.js";
import { currentUser } from "../state/user.js";

const PAGE = 100;
const READS_AT_ONCE = 3;

/** Every unfinished game of the user, and the latest finished. @param {Api} api @param {number} finishedCount */
export async function readUserGames(api, finishedCount) {
  /** @param {string} status */
  async function read(status, count = Infinity) {
    /** @type {Game[]} */
    const games = [];
    /** @type {string | null} */
    let cursor = null;
    do {
      const page = await api.listMyGames({ status, cursor, limit: Math.min(count - games.length, PAGE) });
      games.push(...page.games);
      cursor = page.next_cursor;
    } while (cursor && games.length < count);
    return games;
  }

  // In the order of a game's life, so one that moves on meanwhile is read twice and never missed.
  async function readAll() {
    const games = [...(await read("invited")), ...(await read("waiting")), ...(await read("active"))];
    return [...games, ...(await read("finished", finishedCount))];
  }

  return (currentUser() && (await readAll().catch(nullOn("unauthorized")))) ?? [];
}

/** Finished games do not change, so each is read once. @type {Map<string, Game>} */
const finishedGames = new Map();

/** The same for the browser's seats. It remembers which games are over, and skips the older of those. @param {Api} api @param {number} finishedCount */
export async function readSavedGames(api, finishedCount) {
  const over = new Set(inBrowser.get("finished") ?? []);
  const ids = savedGameIds();
  const queue = [...ids.filter((id) => !over.has(id)), ...ids.filter((id) => over.has(id)).slice(0, finishedCount)];
  /** @type {Game[]} */
  const games = [];

  async function work() {
    for (let id = queue.shift(); id; id = queue.shift()) {
      const game = finishedGames.get(id) ?? (await readSavedGame(api, id));
      if (game?.result) finishedGames.set(id, game);
      if (game) games.push(game);
    }
  }

  await Promise.all(Array.from({ length: READS_AT_ONCE }, work));
  inBrowser.set(
    "finished",
    ids.filter((id) => over.has(id) || finishedGames.has(id)),
  );
  return games;
}

/** Null if it is gone, or no longer this browser's. @param {Api} api @param {string} id */
async function readSavedGame(api, id) {
  const game = await readGame(api, id)
    .catch(nullOn("game_not_found"))
    .catch((error) => nullOn("forbidden", "game_damaged")(error) ?? undefined);
  if (game === null) for (const token of Object.values(tokensFor(id))) forgetSeat(id, token);
  return game?.you ? game : null;
}
