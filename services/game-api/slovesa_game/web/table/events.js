// Events in words.

import { playerName, t } from "../strings/index.js";

/** What an event's player did. A type that this page does not know yet is shown by its name. */
export function eventText({ type, words, score, exchanged, withdrawn, players }) {
  if (type === "play") return `+${score} ${words.map(({ word }) => word).join(", ")}`;
  if (type === "exchange") return t.exchanged(exchanged);
  if (withdrawn) return t.withdrawn(withdrawn.word, playerName(players[withdrawn.seat]));
  return t.events[type] ?? type;
}

/** What it did to that player's score, if anything. */
export function eventGain({ type, score, seat, penalized_seat }) {
  if (type === "play") return `+${score}`;
  return penalized_seat === seat ? "−1" : "";
}
