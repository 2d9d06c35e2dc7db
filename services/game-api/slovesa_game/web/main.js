// Shows the screen that the address names. It uses nothing but the public API, through api/.

import { createApi } from "./api/client.js";
import { onTrouble } from "./api/connection.js";
import { Problem } from "./api/http.js";
import { homeScreen } from "./home/screen.js";
import { HOME, currentPlace } from "./state/places.js";
import { language, t } from "./strings/index.js";
import { tableScreen } from "./table/screen.js";
import { showProblem } from "./ui/dialog.js";
import { el, fill } from "./ui/dom.js";
import { headerContent } from "./ui/header.js";

const main = document.querySelector("main");
let visit = new AbortController();

async function showScreen() {
  // Leaving a screen ends its requests, its stream, its timers and its listeners.
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const api = createApi(signal);
  const place = currentPlace();

  document.documentElement.lang = language();
  document.title = t.title;
  document.querySelector("dialog")?.close();
  fill(document.querySelector("header"), headerContent(showScreen));
  fill(main);
  try {
    fill(main, await (place.game ? tableScreen(api, place, signal) : homeScreen(api)));
    main.focus({ preventScroll: true });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const back = el("a", { class: "button primary", href: HOME }, t.newGame);
    fill(main, el("section", { class: "card notice" }, el("h1", {}, error.detail), back));
  }
}

// A refusal that nothing else handles is still told to the player, and a cancelled request is no news.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Problem) showProblem(event.reason);
  else if (event.reason?.name !== "AbortError") return;
  event.preventDefault();
});
onTrouble((message) => fill(document.querySelector("#connection"), message));
addEventListener("hashchange", showScreen);
showScreen();
