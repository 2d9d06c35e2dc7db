import { t } from "../../strings/index.js";
import { checkField, selectField, textField } from "../../ui/fields.js";
import { BaldaView } from "./view.js";

const SIDES = [3, 4, 5, 6, 7, 8, 9];

export default {
  sample: [".....", "балДА", "....Р"],

  optionFields(defaults) {
    const labels = t.balda.options;
    const sizes = [[null, t.balda.automatic], ...SIDES.map((side) => [side, `${side} × ${side}`])];
    return {
      rows: selectField(labels.rows, sizes, null),
      start_word: textField(labels.start_word, { placeholder: t.balda.random, lang: "ru" }),
      checking: selectField(labels.checking, Object.entries(t.balda.checking), defaults.checking),
      diagonals: checkField(labels.diagonals, defaults.diagonals),
    };
  },

  facts: (game) => t.balda.facts(game.board.join("").split(".").length - 1),

  createView: (...setting) => new BaldaView(...setting),
};
