// How a game ended, and what can be done next.

import { followMyGames } from "../api/notices.js";
import { ignoreAbort, nullOnProblem, Problem } from "../api/problem.js";
import { tokenFor } from "../state/reading.js";
import { gameLink, HOME } from "../state/routes.js";
import { t } from "../strings/index.js";
import { el, refill, workButton } from "../ui/dom.js";
import { ratingChange } from "../users/rating.js";
import { endingText } from "./events.js";

/**
 * @param {GameContext} context @param {{open: () => Promise<void>, isOpen: () => boolean}} review
 * @param {ReturnType<typeof import("./ratings.js").createRatings>} ratings
 */
export function createEnding({ api, session, route, signal, render: onChange }, review, ratings) {
  const { id } = session.game;
  const summary = el("div", { class: "summary", role: "status" });
  const rematch = workButton({ class: "button primary large" }, askForRematch);
  const openReview = workButton({ class: "button" }, review.open, t.review);
  const element = el(
    "div",
    { class: "ending" },
    summary,
    rematch,
    el("div", { class: "buttons" }, openReview, el("a", { class: "button", href: HOME }, t.newGame)),
  );
  let isListening = false;
  let isOffered = false;

  async function askForRematch() {
    let link = HOME;
    try {
      for (const seat of session.seats) link = gameLink((await api.askForRematch(id, tokenFor(id, seat))).game.id);
    } catch (error) {
      if (error instanceof Problem && error.code === "game_not_active") error.detail = t.noRematch;
      throw error;
    }
    if (!signal.aborted) location.hash = link;
  }

  /** A user gets an invitation when the other player asks first. */
  async function lookForOffer() {
    const { games } = await api.listMyGames({ status: "invited", limit: 50 });
    const offer = games.length ? await api.getRematch(id).catch(nullOnProblem) : null;
    isOffered = games.some((game) => game.id === offer?.id);
    onChange();
  }

  function render() {
    const { result, you, players } = session.game;
    element.hidden = !result || review.isOpen();
    if (!result) return;
    const wasPlayed = result.reason !== "cancelled";
    const hasRival = players.some((player) => !player.bot && !session.seats.includes(player.seat));
    const own = ratings.own();
    refill(
      summary,
      el("p", {}, endingText(session)),
      route.invite && !you && el("p", {}, t.watching.late),
      own &&
        el(
          "p",
          {},
          `${t.yourRating}: `,
          el("b", {}, own.rating),
          " ",
          own.change !== undefined && ratingChange(own.change),
        ),
      isOffered && el("p", { class: "praise" }, t.rematchOffered),
    );
    refill(rematch, (isOffered && t.acceptRematch) || (hasRival ? t.rematch : t.playAgain));
    rematch.hidden = !you || !wasPlayed;
    openReview.hidden = !wasPlayed;
    if (!isListening && wasPlayed && hasRival && you && players[you.seat].user_id) {
      isListening = true;
      followMyGames(api, lookForOffer, signal).catch(nullOnProblem).catch(ignoreAbort);
    }
  }

  return { element, render };
}
