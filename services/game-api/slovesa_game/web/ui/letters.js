// Choosing a Russian letter, on the screen or on a keyboard of any layout.

import { t } from "../strings/index.js";
import { button, el } from "./dom.js";

const codes = (/** @type {string} */ latin) => [...latin].map((letter) => `Key${letter}`);
const KEYS = [
  ...["Backquote", ...codes("QWERTYUIOP"), "BracketLeft", "BracketRight"],
  ...[...codes("ASDFGHJKL"), "Semicolon", "Quote"],
  ...[...codes("ZXCVBNM"), "Comma", "Period"],
];
const RUSSIAN_LAYOUT = "ейцукенгшщзхъфывапролджэячсмитьбю";

/** A guess: a device with a mouse has a keyboard too. */
export const hasKeyboard = () => matchMedia("(hover: hover) and (pointer: fine)").matches;

/**
 * The letter of a key press, if any. On another layout it is the one that the key has in the Russian.
 * @param {KeyboardEvent} event @returns {string | undefined}
 */
export function typedLetter({ key, code, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  const typed = key.toLowerCase().replace("ё", "е");
  return /^[а-я]$/.test(typed) ? typed : RUSSIAN_LAYOUT[KEYS.indexOf(code)];
}

/** @param {string} alphabet @param {(letter: string) => void} onLetter */
export function alphabetPad(alphabet, onLetter) {
  // Letters can be typed, so Tab need not stop at each of the 32.
  const keys = [...alphabet].map((letter) => button({ tabindex: -1 }, () => onLetter(letter), letter));
  return el("div", { class: "alphabet", role: "group", "aria-label": t.alphabet }, keys);
}
