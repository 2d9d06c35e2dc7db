import { Problem } from "../../api/problem.js";
import { countEmpty } from "../../state/cells.js";
import { t } from "../../strings/index.js";
import { button } from "../../ui/dom.js";
import { checkField, elementsOf, selectField, textField, valuesOf } from "../../ui/fields.js";
import { BaldaView } from "./view.js";

const SIDES = [3, 4, 5, 6, 7, 8, 9];

/** @typedef {{rows: number, cols: number}} Size */

const sizeText = (/** @type {Size} */ { rows, cols }) => `${rows} × ${cols}`;

/** @type {Kind<BaldaGame>} */
export default {
  sample: [".....", "балДА", "....Р"],

  strings: () => t.balda,

  createOptions({ balda: defaults }) {
    const labels = t.balda.options;
    /** @type {[Size | null, string][]} */
    const sizes = SIDES.map((side) => ({ rows: side, cols: side })).map((each) => [each, sizeText(each)]);
    const size = selectField(labels.size, [[null, t.balda.automatic], ...sizes], null);
    const fields = {
      start_word: textField(labels.start_word, { name: "balda.start_word", placeholder: t.balda.random, lang: "ru" }),
      checking: selectField(labels.checking, Object.entries(t.balda.checking), defaults.checking),
      diagonals: checkField(labels.diagonals, defaults.diagonals),
    };
    return {
      elements: [size.element, ...elementsOf(fields)],
      read() {
        if (/^([а-яё]{2,})?$/i.test(fields.start_word.value ?? "")) return { ...size.value, ...valuesOf(fields) };
        throw new Problem({ errors: [{ field: "balda.start_word", message: t.russianOnly }] });
      },
      remedy({ size: offered }, retry) {
        if (!offered) return null;
        const take = () => {
          size.add(offered, sizeText(offered));
          retry();
        };
        return button({ class: "button" }, take, t.balda.playOn(sizeText(offered)));
      },
    };
  },

  facts: (game) => t.balda.facts(countEmpty(game.board)),

  terms: ({ balda }, rules) => [
    sizeText(balda),
    balda.diagonals && t.balda.terms.diagonals,
    balda.checking === "on_refusal" && t.balda.terms.onRefusal,
    balda.min_word_length !== rules.balda.min_word_length && t.balda.terms.shortest(balda.min_word_length),
  ],

  help: (game) => t.balda.rules(game.balda),

  passWarning: (game) => t.balda.passWarning(game.balda),

  createView: (game, rules, host) => new BaldaView(game, rules, host),
};
