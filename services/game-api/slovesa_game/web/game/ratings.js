// The players' ratings in a rated game, and how its end has changed the user's.

import { pause } from "../api/connection.js";
import { ignoreAbort, nullOnProblem } from "../api/problem.js";

const NEWCOMER = { rating: 1500, games: 0, last_change: 0 };
// The server counts a game within five seconds of its end.
const [READS_AFTER_END, PAUSE_MS] = [15, 700];

/** @param {GameContext} context */
export function createRatings({ api, session, signal, render: onChange }) {
  /** @type {Map<string, typeof NEWCOMER>} */
  const byUser = new Map();
  /** How many rated games the user had finished while this one went on. @type {number | undefined} */
  let gamesBefore;
  let readVersion = 0;

  const of = (/** @type {Player} */ player) => byUser.get(player.user_id ?? "");
  const mine = () => (session.game.you ? of(session.game.players[session.game.you.seat]) : undefined);
  const isCounted = () => gamesBefore !== undefined && (mine()?.games ?? 0) > gamesBefore;

  async function read() {
    const { players, kind } = session.game;
    const users = await Promise.all(players.map(({ user_id }) => user_id && api.getUser(user_id).catch(nullOnProblem)));
    for (const user of users)
      if (user) byUser.set(user.id, user.ratings.find((each) => each.kind === kind) ?? NEWCOMER);
    if (!session.game.result) gamesBefore = mine()?.games;
    onChange();
  }

  async function readUntilCounted() {
    await read();
    for (let reads = 0; gamesBefore !== undefined && !isCounted() && reads < READS_AFTER_END; reads++) {
      await pause(PAUSE_MS, signal);
      await read();
    }
  }

  return {
    of: (/** @type {Player} */ player) => of(player)?.rating,

    /** The change is known only if the game ended on this screen: a user's last change may be another game's. */
    own() {
      const own = mine();
      return own && { rating: own.rating, change: isCounted() ? own.last_change : undefined };
    },

    render() {
      const { rated, version, result } = session.game;
      if (!rated || version === readVersion) return;
      readVersion = version;
      (result ? readUntilCounted() : read()).catch(ignoreAbort);
    },
  };
}
