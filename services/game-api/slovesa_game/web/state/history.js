// What can be told from a game's events alone.

import { blank, includes, withTiles } from "./cells.js";

/** The event of the latest play that has not been withdrawn, if there is one. */
export function lastPlay(events) {
  const plays = [];
  for (const event of events) {
    if (event.withdrawn) plays.pop();
    else if (event.type === "play") plays.push(event);
  }
  return plays.at(-1);
}

/** The game with its board as it was before a version. */
export function gameBefore(game, events, version) {
  const earlier = events.filter((event) => event.version < version);
  return earlier.reduce(gameAfter, { ...game, board: blank(game.board), stars: [] });
}

/** The game with its board as an event or a move leaves it. */
export function gameAfter(game, { tiles, swaps, withdrawn }) {
  return {
    ...game,
    board: withTiles(game.board, withdrawn ? [withdrawn.cell] : tiles),
    stars: [...game.stars.filter((star) => !includes(swaps, star)), ...tiles.filter((tile) => tile.star)],
  };
}
