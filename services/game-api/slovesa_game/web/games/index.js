/**
 * The games. Each has its strings under its name in strings/, and gives the rest of the page this:
 *
 *   sample                   a few rows of a board, for its card on the home screen
 *   optionFields(defaults)   form fields, by the names of its options in the API
 *   facts(game)              a short line about how the game stands
 *   createView(game, rules, {onDraft, offer})
 *
 * A view draws the board and lets the player build a play on it, calling `onDraft()` after each change.
 * `offer(promise)` sends a move that only this game has, if the promise gives one within the turn. The view is:
 *
 *   board, tray, tools       the board, what the player picks letters from, and extra buttons
 *   show(scene)              draw {game, canDraft, canMove, lastPlay, verdict}
 *   move()                   the play that has been built, or null
 *   prompt()                 what to do next, while there is no play
 *   risk(violation)          a warning if the play can be sent despite this violation, or else null
 *   type(letter, isShifted), erase(), clear(), load(move)
 */

import balda from "./balda/index.js";
import erudit from "./erudit/index.js";

export const GAMES = { erudit, balda };
