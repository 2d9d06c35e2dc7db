// Events in words.

import { playerName, t } from "../strings/index.js";
import { spelled } from "../words/buttons.js";

/** The name of an event's player. One who gave up a seat is named by the event before. @param {Session} session @param {GameEvent} event */
export function actorName({ game, events }, { seat, version, players }) {
  if (seat === null) return "";
  const before = events[version - 2];
  const hasBegun = before?.status === "active";
  const known = [hasBegun && game.players[seat], players[seat], before?.players[seat]];
  return playerName(known.find((player) => player && (player.name ?? player.bot)) || players[seat]);
}

/** What an event's player did. @param {Session} session @param {GameEvent} event */
export function eventText({ game, events }, event) {
  const { type, seat, withdrawn } = event;
  const before = events[event.version - 2];
  if (type === "play") return `+${event.score} ${spelled(event.words)}`;
  if (type === "exchange") return t.exchanged(event.exchanged);
  if (withdrawn) return t.challenged(withdrawn.word);
  if (type === "claim") return t.claimed(playerName(game.players[before.turn ?? 0]));
  if (type === "resign" && before.status === "waiting") return t.events.left;
  if (type === "timeout" && event.players[seat ?? 0].resigned) return t.events.timedOut;
  return t.events[type] ?? "";
}

/** Why a game ended. @param {Session} session */
export function endingText({ game, isShared }) {
  const reason = game.result?.reason ?? "";
  if (reason !== "last_player") return t.endings[reason] ?? "";
  const leavers = game.players.filter((player) => player.resigned);
  const sentences = leavers.map((player) => {
    const how = player.left_by ?? "resign";
    return player.seat === game.you?.seat && !isShared ? t.youLeft[how] : t.playerLeft(playerName(player))[how];
  });
  return sentences.join(" ");
}
