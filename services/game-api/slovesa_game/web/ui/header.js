// The bar at the top: the way home, the language and the theme.

import { HOME } from "../state/places.js";
import { inBrowser } from "../state/storage.js";
import { LANGUAGES, language, setLanguage, t } from "../strings/index.js";
import { button, el } from "./dom.js";
import { icon } from "./icons.js";

const { dataset } = document.documentElement;
dataset.theme = inBrowser.get("theme") ?? "system";

export function headerContent(onLanguageChange) {
  const languageButton = (code) =>
    button(
      { class: "quiet", lang: code },
      () => {
        setLanguage(code);
        onLanguageChange();
      },
      LANGUAGES[code].languageName,
    );

  return [
    el("a", { class: "brand", href: HOME }, el("img", { src: "web/icon.svg", alt: "" }), t.title),
    el("a", { class: "quiet", href: "docs" }, t.apiDocs),
    Object.keys(LANGUAGES).filter((code) => code !== language()).map(languageButton),
    button({ class: "quiet", "aria-label": t.switchTheme, title: t.switchTheme }, switchTheme, icon("theme")),
  ];
}

/** The theme is either the system's, and then follows it, or the opposite. */
function switchTheme() {
  const isSystemDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const opposite = isSystemDark ? "light" : "dark";
  dataset.theme = dataset.theme === opposite ? "system" : opposite;
  inBrowser.set("theme", dataset.theme);
}
