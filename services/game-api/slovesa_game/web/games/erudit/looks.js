// What Erudit's tiles and cells show.

import { centreOf, includes, isSame, letterAt } from "../../state/cells.js";
import { t } from "../../strings/index.js";
import { STAR, held } from "./draft.js";

export const rackTile = (options, tile) => (tile === STAR ? { star: true } : boardTile(options, tile, false));

function boardTile(options, letter, star) {
  return { letter, star, value: star && !options.star_scores ? 0 : options.tile_values[letter] };
}

/** The tile on a cell, with the draft laid over the board. */
export function tileOn({ erudit, board, stars }, draft, cell) {
  const slot = draft.slotAt(cell);
  if (slot) return boardTile(erudit, slot.letter, held(slot) === STAR);
  const letter = letterAt(board, cell);
  return letter ? boardTile(erudit, letter, includes(stars, cell) && !draft.buyerOf(cell)) : undefined;
}

/** A cell's premium. The layout is the game's own, and /v1/rules explains its symbols. */
export function groundOf({ erudit, board }, rules, cell) {
  const premium = rules.premiums.find(({ symbol }) => symbol === erudit.premiums[cell.row][cell.col]);
  if (!premium) return isSame(cell, centreOf(board)) ? { note: "◆", label: t.erudit.centre } : {};
  const subject = t.erudit.premium[premium.word_multiplier > 1 ? "word" : "letter"];
  const times = `×${premium.word_multiplier * premium.letter_multiplier}`;
  return { color: premium.color, note: times, caption: subject, label: `${subject} ${times}` };
}
