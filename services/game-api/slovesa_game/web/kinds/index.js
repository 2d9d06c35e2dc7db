/**
 * The kinds of game. Each has its strings under its name in strings/, and is a `Kind`, which tools/page/types.d.ts
 * describes together with its `View`.
 */

import { t } from "../strings/index.js";
import balda from "./balda/index.js";
import erudit from "./erudit/index.js";

/** @type {Record<string, Kind>} */
export const KINDS = { erudit, balda };

/** The server's kinds that this page can play. @param {Rules} rules */
export const playableKinds = (rules) => rules.kinds.filter((name) => name in KINDS);

/** @param {string} kind */
export const kindName = (kind) => KINDS[kind]?.strings().name ?? kind;

/** What sets a game apart, in a few words each. @param {Game} game @param {Rules} rules */
export const termsOf = (game, rules) =>
  [
    game.rated && t.terms.rated,
    game.turn_seconds ? t.terms.clock(t.duration(game.turn_seconds)) : t.terms.noClock,
    game.max_turns && t.terms.turns(game.max_turns),
    !game.hints && t.terms.noHints,
    game.dictionary !== "standard" && t.terms.dictionary(game.dictionary),
    game.extra_words.length + game.banned_words.length > 0 && t.terms.ownWords,
    ...KINDS[game.kind].terms(game, rules),
  ].filter((term) => typeof term === "string");
