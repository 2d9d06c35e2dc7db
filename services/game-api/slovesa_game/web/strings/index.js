// The page's language. A new one is a file like en.js and a line here; the API's own sentences have two.

import { inBrowser } from "../state/storage.js";
import en from "./en.js";
import ru from "./ru.js";

export const LANGUAGES = { ru, en };

const wanted = [inBrowser.get("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
let current = wanted.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";

/** The strings of the current language. Importers see it change. */
export let t = LANGUAGES[current];

export const language = () => current;

export function setLanguage(code) {
  current = code;
  t = LANGUAGES[code];
  inBrowser.set("language", code);
}

/** A bot need not have a name, and an open seat has none. */
export const playerName = ({ name, bot }) => name ?? (bot ? t.botName(t.levels[bot] ?? bot) : t.openSeat);
