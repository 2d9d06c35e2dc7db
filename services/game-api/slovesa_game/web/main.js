// Shows the screen that the address names. It uses nothing but the public API, through api/.

import { createApi } from "./api/client.js";
import { onConnectionWarning } from "./api/connection.js";
import { resendAll } from "./api/outbox.js";
import { Problem } from "./api/problem.js";
import { gameScreen } from "./game/screen.js";
import { homeScreen } from "./home/screen.js";
import { currentRoute } from "./state/routes.js";
import { language, onLanguageChange, t } from "./strings/index.js";
import { closeDialog, showProblem } from "./ui/dialog.js";
import { el, fill, find } from "./ui/dom.js";
import { ignoreStrayTaps } from "./ui/double-tap.js";
import { headerContent } from "./ui/header.js";
import { notice } from "./ui/notice.js";
import { leaderboardScreen } from "./users/leaderboard.js";
import { loginScreen } from "./users/login.js";
import { profileScreen } from "./users/profile.js";
import { seekScreen } from "./users/seek.js";

const main = find("main");
let leaving = new AbortController();
/** @type {Rules | undefined} */
let rules;

/** @param {Route} route */
function screenFor(route) {
  if (route.game) return gameScreen;
  if (route.seek) return seekScreen;
  if (route.login) return loginScreen;
  if ("leaders" in route) return leaderboardScreen;
  return "me" in route ? profileScreen : homeScreen;
}

async function showScreen() {
  // Leaving a screen ends its reads, its timers and its listeners. Its changes go on, in the outbox.
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const api = createApi(signal);
  const route = currentRoute();

  /** @param {unknown} error */
  function fail(error) {
    if (signal.aborted) return;
    if (!(error instanceof Problem)) throw error;
    closeDialog();
    fill(main, rules ? notice(error.detail) : serverNotice(error));
  }

  document.documentElement.lang = language();
  document.title = t.title;
  closeDialog();
  fill(find("header"), headerContent(api));
  fill(main, el("p", { class: "loading" }, t.loading));
  try {
    rules ??= await api.getRules();
    const screen = await screenFor(route)({ api, rules, route, signal, fail });
    signal.throwIfAborted();
    fill(main, screen);
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  } catch (error) {
    fail(error);
  }
}

/** Not even the rules could be read, so there is no other screen to offer. @param {Problem} problem */
function serverNotice(problem) {
  const isClosed = problem.code === "forbidden";
  if (isClosed) fill(find("header"), headerContent());
  return el("section", { class: "card notice" }, el("h1", {}, isClosed ? t.closed.all : problem.detail));
}

// A refusal that nothing else handles is still told to the player, and a cancelled request is no news.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Problem) showProblem(event.reason);
  else if (event.reason?.name !== "AbortError") return;
  event.preventDefault();
});
onConnectionWarning((message) => fill(find("#connection"), message));
onLanguageChange(showScreen);
addEventListener("hashchange", showScreen);
ignoreStrayTaps();
for (const answer of resendAll()) answer.catch((problem) => showProblem(problem, t.refusedLate));
showScreen();
