// While a game waits: the link that a friend joins by, a bot in their place, and the way out.

import { levelField } from "../home/opponents.js";
import { termsOf } from "../kinds/index.js";
import { fullLink, HOME } from "../state/routes.js";
import { t } from "../strings/index.js";
import { confirmed } from "../ui/dialog.js";
import { el, workButton } from "../ui/dom.js";
import { linkBox } from "../ui/link-box.js";

/** @param {GameContext} context */
export function createWaitingRoom({ api, session, rules, route }) {
  const { id, you, rated } = session.game;
  const isCreator = you !== null && session.events[0].players[you.seat].name !== null;
  const level = levelField(rules);
  const invite = el(
    "div",
    { class: "stack" },
    el("p", {}, t.sendLink),
    you?.invite && linkBox(t.inviteLink, fullLink({ game: id, invite: you.invite })),
    isCreator &&
      !rated &&
      el("div", { class: "fields" }, level.element, workButton({ class: "button" }, seatBot, t.seatBot)),
  );
  const reserved = el("p", {}, t.waitingForAnswer);
  const element = el(
    "div",
    { class: "card stack waiting-room" },
    route.invite && el("p", { class: "praise" }, t.alreadyIn),
    invite,
    reserved,
    el("p", { class: "aside" }, termsOf(session.game, rules).join(" · ")),
    workButton({ class: "button" }, leave, t.leave),
  );

  async function seatBot() {
    await api.joinGame(id, session.token, { bot: level.value });
    await session.refresh();
  }

  /** The question closes when someone joins, and the move names its version, so a game that has begun is never resigned. */
  async function leave() {
    const texts = { question: t.leaveQuestion, warning: isCreator ? t.leaveCancels : t.leaveFrees, verb: t.leave };
    if (!(await confirmed(texts, session.turnSignal))) return;
    await session.move({ type: "resign" });
    location.hash = HOME;
  }

  function render() {
    const { status, players } = session.game;
    const open = players.filter((player) => !(player.name ?? player.bot));
    element.hidden = status !== "waiting" || !session.game.you;
    invite.hidden = open.every((player) => player.reserved);
    reserved.hidden = !invite.hidden;
  }

  return { element, render };
}
