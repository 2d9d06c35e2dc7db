import { t } from "../../strings/index.js";
import { checkField, selectField } from "../../ui/fields.js";
import { EruditView } from "./view.js";

const TARGETS = [100, 200, 300, 500];
const FLAGS = ["one_line", "repeats", "buy_back", "star_scores"];

export default {
  sample: ["..х..", "слОво", "..Д.."],

  optionFields(defaults) {
    const labels = t.erudit.options;
    const targets = [...TARGETS.map((score) => [score, t.points(score)]), [0, t.erudit.lastTile]];
    return {
      target_score: selectField(labels.target_score, targets, defaults.target_score),
      ...Object.fromEntries(FLAGS.map((name) => [name, checkField(labels[name], defaults[name])])),
    };
  },

  facts: (game) => t.erudit.facts(game.bag_size, game.erudit.target_score),

  createView: (...setting) => new EruditView(...setting),
};
