import { t } from "../strings/index.js";
import { el } from "../ui/dom.js";
import { tileFace } from "../ui/tile.js";
import { myGames } from "./my-games.js";
import { newGameForm } from "./new-game.js";

export async function homeScreen(api) {
  const [rules, { dictionaries }] = await Promise.all([api.getRules(), api.listDictionaries()]);
  const tiles = [...t.title.toLowerCase()].map((letter) =>
    tileFace({ letter, value: rules.erudit.tile_values[letter] }),
  );
  return el(
    "div",
    { class: "home" },
    el("h1", { "aria-label": t.title }, tiles),
    el("p", { class: "tagline" }, t.tagline),
    newGameForm(api, rules, dictionaries),
    myGames(api),
  );
}
