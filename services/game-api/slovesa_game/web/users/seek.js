// Waiting for an opponent.

import { createApi } from "../api/client.js";
import { follow } from "../api/follow.js";
import { nullOn, nullOnProblem } from "../api/problem.js";
import { clockText } from "../game/players.js";
import { kindName } from "../kinds/index.js";
import { currentRoute, gameLink, HOME, linkTo, replaceScreen } from "../state/routes.js";
import { inBrowser } from "../state/storage.js";
import { t } from "../strings/index.js";
import { el, fill, workButton } from "../ui/dom.js";
import { notice } from "../ui/notice.js";
import { tileFace } from "../ui/tile.js";

const CANCEL_TIMEOUT_MS = 30_000;

/** With turns this long, a game can begin while its player is away. @param {Seek} seek */
const isUnhurried = (seek) => (seek.turn_seconds ?? Infinity) >= 3600;

/** @param {Seek} seek */
const termsText = ({ kind, turn_seconds, rated }) =>
  [kindName(kind), turn_seconds && t.terms.clock(t.duration(turn_seconds)), rated && t.terms.rated]
    .filter(Boolean)
    .join(" · ");

/** @param {Visit} visit */
export async function seekScreen({ api, route, signal, fail }) {
  const found = await api.getSeek(route.seek).catch(nullOn("not_found", "unauthorized"));
  if (!found) return notice(t.seek.over);
  let seek = found;
  const waited = el("p", { class: "clock", role: "timer" }, clockText(0));
  const element = el(
    "section",
    { class: "card notice seek" },
    el(
      "div",
      { class: "searching" },
      [..."кто"].map((letter) => tileFace({ letter })),
    ),
    el("h1", {}, t.seek.title),
    waited,
    el("p", {}, termsText(seek)),
    seek.bot_after_seconds !== null && el("p", { class: "aside" }, t.seek.botComes(t.duration(seek.bot_after_seconds))),
    isUnhurried(seek) && el("p", { class: "aside" }, t.seek.mayLeave),
    workButton({ class: "button" }, cancel, t.seek.cancel),
  );

  /** A cancel that comes too late gives the game. */
  async function cancel() {
    seek = await api.cancelSeek(seek.id);
    moveOn();
  }

  function moveOn() {
    if (seek.game_id) replaceScreen(gameLink(seek.game_id));
    else if (seek.status === "cancelled") replaceScreen(HOME);
    else element.replaceWith(notice(t.seek.over));
  }

  /** Nobody should be paired into a quick game while they are on another screen. */
  async function cancelOnLeaving() {
    if (seek.status !== "waiting" || isUnhurried(seek) || currentRoute().seek === seek.id) return;
    const last = await createApi(AbortSignal.timeout(CANCEL_TIMEOUT_MS))
      .cancelSeek(seek.id)
      .catch(() => null);
    if (last?.game_id) location.hash = gameLink(last.game_id);
  }

  const began = Date.now();
  const ticking = setInterval(() => fill(waited, clockText(Math.round((Date.now() - began) / 1000))), 1000);
  signal.addEventListener("abort", () => {
    clearInterval(ticking);
    cancelOnLeaving();
  });
  if (seek.status !== "waiting" && !seek.game_id) return notice(t.seek.over);
  inBrowser.set("seek", seek.id);
  follow(
    {
      poll: async (wait, waiting) => (await api.until(waiting).pollSeek(seek.id, wait)).status !== "waiting",
      async refresh() {
        seek = await api.getSeek(seek.id);
      },
      progress: () => Number(seek.status !== "waiting"),
      isOver: () => seek.status !== "waiting",
    },
    signal,
  ).then(moveOn, fail);
  return element;
}

/** For the home screen: a link to the search that was left running, if there is one. @param {Api} api */
export async function runningSeekLink(api) {
  const id = inBrowser.get("seek");
  const seek = id ? await api.getSeek(id).catch(nullOnProblem) : null;
  if (seek?.status === "waiting") {
    return el(
      "a",
      { class: "card seek-link", href: linkTo({ seek: id }) },
      el("strong", {}, t.seek.title),
      termsText(seek),
    );
  }
  inBrowser.set("seek", null);
  return null;
}
