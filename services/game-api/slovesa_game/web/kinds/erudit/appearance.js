// What Erudit's tiles and cells show.

import { centreOf, includes, isSame, letterAt } from "../../state/cells.js";
import { t } from "../../strings/index.js";
import { held, STAR } from "./draft.js";

/** @param {EruditGame} game @param {string} tile @returns {TileFace} */
export const rackTile = (game, tile) => (tile === STAR ? { star: true } : boardTile(game, tile, false));

/** @param {EruditGame} game @param {string} letter @param {boolean} star */
function boardTile({ erudit }, letter, star) {
  return { letter, star, value: star && !erudit.star_scores ? 0 : erudit.tile_values[letter] };
}

/**
 * The tile on a cell, with the draft laid over the board.
 * @param {EruditGame} game @param {import("./draft.js").Draft} draft @param {Cell} cell
 */
export function tileOn(game, draft, cell) {
  const slot = draft.slotAt(cell);
  if (slot) return boardTile(game, slot.letter, held(slot) === STAR);
  const letter = letterAt(game.board, cell);
  return letter ? boardTile(game, letter, includes(game.stars, cell) && !draft.buyerOf(cell)) : undefined;
}

/**
 * A cell's premium. The layout is the game's own, and /v1/rules explains its symbols.
 * @param {EruditGame} game @param {Rules} rules @param {Cell} cell
 */
export function premiumOf({ erudit, board }, rules, cell) {
  const premium = rules.premiums.find(({ symbol }) => symbol === erudit.premiums[cell.row][cell.col]);
  if (!premium) return isSame(cell, centreOf(board)) ? { note: "◆", label: t.erudit.centre } : {};
  const subject = t.erudit.premium[premium.word_multiplier > 1 ? "word" : "letter"];
  const times = `×${premium.word_multiplier * premium.letter_multiplier}`;
  return { color: premium.color, note: times, caption: subject, label: `${subject} ${times}` };
}
