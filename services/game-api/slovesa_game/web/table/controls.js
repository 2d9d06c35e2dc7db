// What a player works with: the verdict on the draft, the rack or the alphabet, and the buttons.

import { playerName, t } from "../strings/index.js";
import { confirmed } from "../ui/dialog.js";
import { button, el, enable, refill } from "../ui/dom.js";
import { tool } from "../ui/icons.js";
import { Curtain } from "./curtain.js";
import { chooseHint } from "./hints.js";
import { listenToKeys } from "./keys.js";
import { Previewer } from "./previewer.js";
import { verdictContent } from "./verdict.js";

export function createDesk(session, view, wordButton, onChange, signal) {
  const previewer = new Previewer(session, onChange);
  const curtain = new Curtain(session);
  let isSending = false;

  const isPlaying = ({ status, you, players } = session.game) =>
    status === "active" && you !== null && !players[you.seat].resigned;
  const canDraft = () => isPlaying() && !curtain.isDrawn && !isSending;
  const canMove = () => canDraft() && session.isMyTurn;
  const verdict = () => previewer.verdictOn(isPlaying() ? view.move() : null);

  /** A play need not wait for its preview: the server judges it anyway. */
  function canPlay() {
    const violation = verdict()?.violation;
    return canMove() && view.move() !== null && (!violation || view.risk(violation) !== null);
  }

  async function send(move) {
    isSending = true;
    onChange();
    try {
      await session.move(move);
      view.clear();
    } catch (error) {
      if (move.type !== "play" || error.status !== 422) throw error;
      previewer.refuse(error);
    } finally {
      isSending = false;
      onChange();
    }
  }

  function edit(change) {
    if (!canDraft()) return;
    change();
    onChange();
  }

  /** The clock may run out while a dialog is open, and the answer must not fall to the next turn. */
  async function inThisTurn(question, act) {
    const { version } = session.game;
    const answer = await question;
    if (answer && version === session.game.version) act(answer);
  }

  function passTurn() {
    const { kind, [kind]: options } = session.game;
    inThisTurn(confirmed(t.passQuestion, t[kind].passWarning(options), t.pass), () => send({ type: "pass" }));
  }

  function reveal() {
    curtain.open();
    onChange();
    focusBoard();
  }

  function layOut(move) {
    edit(() => view.load(move));
    focusBoard();
  }

  /** There Enter sends the play. On a button it would press the button again. */
  function focusBoard() {
    view.board.querySelector("[tabindex='0']").focus({ preventScroll: true });
  }

  const submit = () => canPlay() && send(view.move());
  const play = button({ class: "button primary large" }, submit);
  const show = button({ class: "button primary large" }, reveal);
  const clear = tool("clear", t.clear, () => edit(() => view.clear()));
  const hint = tool("hint", t.hint, () => inThisTurn(chooseHint(session), layOut));
  const pass = tool("pass", t.pass, passTurn);
  const message = el("div", { class: "verdict", role: "status" });
  // A click here leaves the focus on the board, where Enter sends the play.
  const tray = el("div", { class: "tray", onmousedown: (event) => event.preventDefault() }, view.tray);
  const tools = el("div", { class: "tools" }, clear, view.tools, session.game.hints && hint, pass);
  const element = el("section", { class: "desk" }, message, tray, tools, play, show);
  listenToKeys(view, edit, submit, signal);

  function render() {
    const { game } = session;
    const judged = verdict();
    element.hidden = !isPlaying();
    if (element.hidden) return;
    [play.hidden, show.hidden] = [curtain.isDrawn, !curtain.isDrawn];
    refill(message, curtain.isDrawn ? t.passScreen : verdictContent(view, judged, wordButton));
    refill(show, t.showRack(playerName(game.players[game.you.seat])));
    refill(play, isSending ? t.sending : t.play, judged?.legal && el("b", {}, `+${judged.score}`));
    enable(play, canPlay());
    enable(clear, canDraft());
    enable(hint, canMove());
    enable(pass, canMove());
  }

  const scene = () => ({ game: curtain.cover(), canDraft: canDraft(), canMove: canMove(), verdict: verdict() });
  return { element, render, scene, offer: (question) => inThisTurn(question, send) };
}
