import { t } from "../../strings/index.js";
import { checkField, elementsOf, selectField, valuesOf } from "../../ui/fields.js";
import { EruditView } from "./view.js";

const TARGETS = [100, 200, 300, 500];
const FLAGS = /** @type {const} */ (["one_line", "repeats", "buy_back", "star_scores"]);

/** @type {Kind<EruditGame>} */
export default {
  sample: ["..х..", "слОво", "..Д.."],

  strings: () => t.erudit,

  createOptions({ erudit: defaults }) {
    const labels = t.erudit.options;
    /** @type {[number, string][]} */
    const targets = TARGETS.map((score) => [score, t.points(score)]);
    const fields = {
      target_score: selectField(labels.target_score, [...targets, [0, t.erudit.lastTile]], defaults.target_score),
      ...Object.fromEntries(FLAGS.map((name) => [name, checkField(labels[name], defaults[name])])),
    };
    return { elements: elementsOf(fields), read: () => valuesOf(fields), remedy: () => null };
  },

  facts: (game) => t.erudit.facts(game.bag_size, game.erudit.target_score),

  terms: ({ erudit }, rules) => [
    t.erudit.target(erudit.target_score),
    ...FLAGS.map((name) => erudit[name] !== rules.erudit[name] && t.erudit.terms[name]),
  ],

  help: (game) => t.erudit.rules(game.erudit),

  passWarning: () => t.erudit.passWarning,

  createView: (game, rules, host) => new EruditView(game, rules, host),
};
