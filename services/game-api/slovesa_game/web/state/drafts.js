// Plays in the making, kept for each seat so that they outlive a reload.

import { recentEntries } from "./storage.js";

const drafts = recentEntries("drafts", 50);

/** @param {Game} game @returns {any} */
export const savedDraft = ({ id, you }) => (you ? drafts.get(`${id}:${you.seat}`) : undefined);

/** @param {Game} game @param {object} draft */
export function saveDraft(game, draft) {
  const isNew = JSON.stringify(draft) !== JSON.stringify(savedDraft(game));
  if (game.you && isNew) drafts.set(`${game.id}:${game.you.seat}`, draft);
}
