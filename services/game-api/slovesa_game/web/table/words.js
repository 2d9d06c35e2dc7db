// Words that can be pressed for their meaning.

import { t } from "../strings/index.js";
import { tell } from "../ui/dialog.js";
import { button, el } from "../ui/dom.js";

/** Gives `wordButton(word, score)`, where the score is optional. */
export function wordButtons(api, dictionary) {
  return (word, score) =>
    button(
      { class: "word", lang: "ru", title: t.define(word) },
      () => showDefinition(api, dictionary, word),
      word,
      score !== undefined && el("small", {}, score),
    );
}

/** The words of a play as plain text. */
export const spelled = (words) => el("b", { class: "words", lang: "ru" }, words.map(({ word }) => word).join(", "));

async function showDefinition(api, id, word) {
  const [entry, { dictionaries }] = await Promise.all([api.getWord(id, word), api.listDictionaries()]);
  const meanings = entry.definitions.map((meaning) => el("li", {}, meaning));
  // The definitions' licence asks for credit.
  const { sources } = dictionaries.find((dictionary) => dictionary.id === id);
  const credits = sources.map(({ name, license }) => el("li", {}, `${name} (${license})`));
  tell(
    entry.spelling,
    !entry.playable && el("p", {}, entry.detail),
    meanings.length ? el("ol", { lang: "ru" }, meanings) : el("p", {}, t.noDefinition),
    el("details", { class: "aside" }, el("summary", {}, t.sources), el("ul", { lang: "en" }, credits)),
  );
}
