// One game's screen. After every change, of the game or of the draft, `render` brings all of it up to date.

import { nullOn } from "../api/problem.js";
import { KINDS } from "../kinds/index.js";
import { lastPlay } from "../state/history.js";
import { gameLink } from "../state/routes.js";
import { Session } from "../state/session.js";
import { t } from "../strings/index.js";
import { closeDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { notice } from "../ui/notice.js";
import { wordButtons } from "../words/buttons.js";
import { lookUp } from "../words/look-up.js";
import { createControls } from "./controls.js";
import { createEnding } from "./ending.js";
import { joinScreen, mayJoin } from "./join.js";
import { createLog } from "./log.js";
import { createPlayers } from "./players.js";
import { createRatings } from "./ratings.js";
import { createReview } from "./review.js";
import { createStatus } from "./status.js";
import { createWaitingRoom } from "./waiting-room.js";
import { createWatching } from "./watching.js";

/** @param {Visit} visit */
export async function gameScreen(visit) {
  const { api, route } = visit;
  const session = await Session.open(api, route.game).catch(nullOn("forbidden"));
  if (!session) return route.invite ? joinScreen(visit, null) : notice(t.closed.watch);
  if (!(session.game.kind in KINDS)) return notice(t.unknownKind);
  if (mayJoin(session.game, route)) return joinScreen(visit, session);
  if (session.game.you) history.replaceState(null, "", gameLink(route.game));
  return playingScreen(visit, session);
}

/** @param {Visit} visit @param {Session} session */
function playingScreen(visit, session) {
  const { api, signal } = visit;
  // Where a pass checks the last word, a search would tell whether to pass.
  const canSearch = () => !(session.isPlaying && session.game.balda?.checking === "on_refusal");
  const openDictionary = (/** @type {string | undefined} */ word) =>
    lookUp(api, { dictionary: session.game.dictionary, word, canSearch: canSearch() });
  /** @type {GameContext} */
  const context = { ...visit, session, render, canSearch, openDictionary, wordButton: wordButtons(openDictionary) };

  const controls = createControls(context);
  const ratings = createRatings(context);
  const review = createReview(context);
  const [status, players, log] = [createStatus(context), createPlayers(context, ratings), createLog(context)];
  const panels = [
    createWaitingRoom(context),
    createWatching(context),
    controls,
    createEnding(context, review, ratings),
    review,
  ];
  const element = el(
    "div",
    { class: "game", "data-kind": session.game.kind, onmousedown: keepFocusOnBoard },
    el(
      "div",
      { class: "turn" },
      status.element,
      players.element,
      el("div", { class: "board-area" }, controls.view.board.element),
      el(
        "div",
        { class: "panel" },
        panels.map((part) => part.element),
      ),
    ),
    log.element,
  );
  let turn = session.turnSignal;

  function render() {
    if (signal.aborted) return;
    // On a shared screen, whatever is open was opened by the last player.
    if (turn.aborted && session.isShared) closeDialog();
    turn = session.turnSignal;
    controls.show({ lastPlay: lastPlay(session.events), ...review.scene() });
    element.dataset.state = review.isOpen() ? "review" : session.game.status;
    for (const part of [ratings, status, players, ...panels, log]) part.render();
  }

  session.onChange = render;
  session.follow(signal).catch(visit.fail);
  render();
  return element;
}

/** A clicked button does not take the focus, or Enter would press it again in place of sending the play. */
function keepFocusOnBoard(/** @type {MouseEvent} */ event) {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
}
