import { t } from "../strings/index.js";
import { el } from "../ui/dom.js";

/** What to say about the draft: the next step, or its words and their points, or why it is refused. */
export function verdictContent(view, verdict, wordButton) {
  const move = view.move();
  if (!move) return view.prompt();
  if (!verdict) return el("b", { class: "word", lang: "ru" }, move.word ?? "…");
  if (verdict.legal) {
    const words = verdict.words.map(({ word, score }) => wordButton(word, score));
    return [words, verdict.bonus > 0 && el("span", { class: "bonus" }, t.bonus(verdict.bonus))];
  }
  const { violation } = verdict;
  const lemmas = violation.words.filter(({ word, lemma }) => lemma && lemma !== word);
  return [
    el("span", { class: "refusal" }, violation.detail),
    lemmas.map(({ lemma }) => wordButton(lemma)),
    view.risk(violation),
  ];
}
