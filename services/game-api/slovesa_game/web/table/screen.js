// One game's screen. After every change, of the game or of the draft, `render` brings all of it up to date.

import { GAMES } from "../games/index.js";
import { lastPlay } from "../state/history.js";
import { gameLink } from "../state/places.js";
import { Session } from "../state/session.js";
import { el } from "../ui/dom.js";
import { createDesk } from "./controls.js";
import { createEnding } from "./ending.js";
import { createInvite } from "./invite.js";
import { joinForm } from "./join.js";
import { createLog } from "./log.js";
import { createPlayers } from "./players.js";
import { createReview } from "./review.js";
import { createStatus } from "./status.js";
import { wordButtons } from "./words.js";

export async function tableScreen(api, place, signal) {
  const [rules, session] = await Promise.all([api.getRules(), Session.open(api, place.game)]);
  const { id, kind, status, dictionary } = session.game;
  if (place.invite && status === "waiting") return joinForm(api, rules, session.game, place.invite);
  history.replaceState(null, "", gameLink(id));

  const view = GAMES[kind].createView(session.game, rules, { onDraft: render, offer: (move) => desk.offer(move) });
  const wordButton = wordButtons(api, dictionary);
  const desk = createDesk(session, view, wordButton, render, signal);
  const review = createReview(api, session, render);
  const side = [
    createStatus(session),
    createInvite(session),
    createEnding(session, review),
    desk,
    createLog(session, wordButton, review),
    review,
  ];
  const players = createPlayers(session, signal);

  function render() {
    view.show({ lastPlay: lastPlay(session.events), ...desk.scene(), ...review.scene() });
    for (const part of [players, ...side]) part.render();
  }

  session.onChange = render;
  session.follow();
  render();
  return el(
    "div",
    { class: "table" },
    players.element,
    el("div", { class: "stage" }, view.board),
    el("div", { class: "side" }, side.map((part) => part.element)),
  );
}
