// Each turn of a finished game beside the best play, which can be seen on the board as it was then.

import { gameAfter, gameBefore, withdrawnPlays } from "../state/history.js";
import { playerName, t } from "../strings/index.js";
import { button, el, fill } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { eventText } from "./events.js";

/** @typedef {Schemas["ReviewedTurn"]} Turn */

/** @param {GameContext} context */
export function createReview({ api, session, wordButton, render: onChange }) {
  const list = el("div");
  const close = iconButton("back", t.closeReview, () => setOpen(false));
  const element = el(
    "section",
    { class: "card list review" },
    el("div", { class: "heading" }, close, el("h2", {}, t.review)),
    list,
  );
  let isOpen = false;
  /** @type {Map<Turn, HTMLElement>} */
  const choosers = new Map();
  /** @type {Turn | null} */
  let chosen = null;

  async function open() {
    if (!list.hasChildNodes()) {
      const { id, balda, used_words } = session.game;
      const { turns, complete } = await api.getReview(id, session.token);
      fill(
        list,
        el("p", { class: "aside" }, t.reviewHelp, " ", !complete && t.reviewIncomplete),
        balda &&
          el(
            "div",
            { class: "line" },
            el("span", { class: "who" }, t.balda.options.start_word),
            wordButton(used_words[0]),
          ),
        turns.map(line),
      );
    }
    setOpen(true);
  }

  /** @param {boolean} value */
  function setOpen(value) {
    const panel = element.parentElement;
    const hadFocus = panel?.contains(document.activeElement);
    isOpen = value;
    choose(null);
    // The button that had the focus is hidden now.
    if (hadFocus) [...(panel?.querySelectorAll("button") ?? [])].find((each) => each.checkVisibility())?.focus();
  }

  /** @param {Turn | null} turn */
  function choose(turn) {
    chosen = turn === chosen ? null : turn;
    onChange();
  }

  /** @param {number} score @param {Word[]} words */
  const played = (score, words) => [`+${score}`, words.map(({ word }) => wordButton(word))];

  /** @param {Turn} turn */
  function line(turn) {
    const { version, seat, score, best } = turn;
    const event = session.events[version - 1];
    const isWithdrawn = withdrawnPlays(session.events).has(event);
    const made = event.type === "play" ? played(score, event.words) : eventText(session, event);
    // More than the best is scored only by a false word that nobody challenged.
    const isBest = best?.score === score && !isWithdrawn;
    const comparison = isBest
      ? el("span", { class: "praise" }, `✓ ${t.wasBest}`)
      : best && el("span", { class: "better deed" }, `${t.best} `, played(best.score, best.words));
    const chooser = button({ class: "who" }, () => choose(turn), el("bdi", {}, playerName(session.game.players[seat])));
    choosers.set(turn, chooser);
    return el(
      "div",
      { class: "line" },
      chooser,
      el(
        "span",
        { class: "comparison" },
        el("span", { class: "deed" }, isWithdrawn ? [el("s", {}, made), t.withdrawn] : made),
        !event.withdrawn && comparison,
      ),
    );
  }

  /** What the board shows in place of the final position. @returns {Partial<Scene>} */
  function scene() {
    if (!chosen) return {};
    const { best, version } = chosen;
    const before = gameBefore({ ...session.game, you: null }, session.events, version);
    if (!best) return { game: before, lastPlay: undefined };
    return { game: gameAfter(before, best.move), lastPlay: { tiles: best.move.tiles ?? [], words: best.words } };
  }

  function render() {
    element.hidden = !isOpen;
    for (const [turn, chooser] of choosers) chooser.ariaPressed = String(turn === chosen);
  }

  return { element, render, scene, open, isOpen: () => isOpen };
}
