// Words that can be pressed for their meaning.

import { t } from "../strings/index.js";
import { button, el } from "../ui/dom.js";

/** @param {(word: string) => unknown} onPress @returns {WordButton} */
export const wordButtons = (onPress) => (word, score) =>
  button(
    { class: "word", lang: "ru", title: t.define(word) },
    () => onPress(word),
    word,
    score !== undefined && el("small", {}, score),
  );

/** A word that cannot be pressed. @param {string} word */
export const plainWord = (word) => el("b", { class: "word plain", lang: "ru" }, word);

/** @param {Word[]} words */
export const spelled = (words) => words.map(({ word }) => word).join(", ");

/** @param {string[]} words @param {WordButton} wordButton */
export const suggested = (words, wordButton) =>
  words.length > 0 && [el("span", {}, t.maybe), words.map((word) => wordButton(word))];
