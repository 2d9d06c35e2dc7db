// Whose turn it is, on the screen and in the tab's title, with the way to the rules and the way out.

import { GAMES } from "../games/index.js";
import { playerName, t } from "../strings/index.js";
import { confirmed, tell } from "../ui/dialog.js";
import { button, el, refill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

export function createStatus(session) {
  const { kind } = session.game;
  const iconButton = (name, label, onPress) =>
    button({ class: "quiet", "aria-label": label, title: label }, onPress, icon(name));
  const headline = el("h1", { "aria-live": "polite" });
  const facts = el("p", { class: "aside" });
  const resign = iconButton("resign", t.resign, resignIfSure);
  const help = iconButton("help", t.help, () => showHelp(t[kind]));
  const element = el("div", { class: "status" }, el("div", {}, headline, facts), help, resign);

  async function resignIfSure() {
    const { seat } = session.game.you;
    const isSure = await confirmed(t.resignQuestion, t.resignWarning, t.resign);
    // At a shared screen, the clock may have passed the turn to someone else meanwhile.
    if (isSure && seat === session.game.you.seat) await session.move({ type: "resign" });
  }

  function render() {
    const { game } = session;
    const text = headlineFor(session);
    const standing = game.result
      ? [t.endings[game.result.reason]]
      : [game.final_round && t.finalRound, game.turn !== null && GAMES[kind].facts(game), !game.you && t.watching];
    document.title = `${text} · ${t[kind].name}`;
    refill(headline, text);
    refill(facts, standing.filter(Boolean).join(" · ") || t[kind].name);
    resign.hidden = game.status !== "active" || !game.you || game.players[game.you.seat].resigned;
  }

  return { element, render };
}

function headlineFor({ game, isShared, isMyTurn }) {
  const nameAt = (seat) => playerName(game.players[seat]);
  if (game.status === "waiting") return t.waiting;
  if (!game.result) return isMyTurn && !isShared ? t.yourTurn : t.turnOf(nameAt(game.turn));
  const { winners } = game.result;
  if (winners.length !== 1) return winners.length ? t.sharedWin(winners.map(nameAt).join(", ")) : t.gameOver;
  return winners[0] === game.you?.seat && !isShared ? t.youWon : t.winner(nameAt(winners[0]));
}

function showHelp({ name, rules, keys }) {
  tell(name, rules.map((rule) => el("p", {}, rule)), el("h3", {}, t.keyboard), el("p", {}, keys));
}
