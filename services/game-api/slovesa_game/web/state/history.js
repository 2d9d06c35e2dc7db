// What can be told from a game's events alone.

import { blank, includes, withTiles } from "./cells.js";

const TURNS = ["play", "exchange", "pass", "timeout"];

/** The plays that a later pass has withdrawn. @param {GameEvent[]} events */
export function withdrawnPlays(events) {
  const before = (/** @type {number} */ index) => events.slice(0, index).findLast(({ type }) => type === "play");
  return new Set(events.flatMap((event, index) => (event.withdrawn && before(index)) || []));
}

/** The latest play that has not been withdrawn, if there is one. @param {GameEvent[]} events */
export function lastPlay(events) {
  const withdrawn = withdrawnPlays(events);
  return events.findLast((event) => event.type === "play" && !withdrawn.has(event));
}

/** The play that the next pass would put to the dictionary. @param {Game} game @param {GameEvent[]} events */
export function uncheckedPlay(game, events) {
  const latest = events.findLast(({ type }) => TURNS.includes(type));
  const isOpen = game.status === "active" && game.balda?.checking === "on_refusal";
  return isOpen && latest?.type === "play" ? latest : undefined;
}

/** Withdrawing a word is not a turn. @param {GameEvent[]} events @param {number} seat */
export const hasHadTurn = (events, seat) =>
  events.some((event) => event.seat === seat && TURNS.includes(event.type) && !event.withdrawn);

/** The game with its board as it was before a version. @param {Game} game @param {GameEvent[]} events @param {number} version */
export function gameBefore(game, events, version) {
  const earlier = events.filter((event) => event.version < version);
  return earlier.reduce(gameAfter, { ...game, board: blank(game.board), stars: [] });
}

/**
 * The game with its board as an event or a move leaves it.
 * @param {Game} game @param {Move & Partial<Pick<GameEvent, "withdrawn">>} change @returns {Game}
 */
export function gameAfter(game, change) {
  const [tiles, swaps] = [change.tiles ?? [], change.swaps ?? []];
  return {
    ...game,
    board: withTiles(game.board, change.withdrawn ? [change.withdrawn.cell] : tiles),
    stars: [...game.stars.filter((star) => !includes(swaps, star)), ...tiles.filter((tile) => tile.star)],
  };
}
