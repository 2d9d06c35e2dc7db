// The user that this browser plays as, and the users that they have met.

import { inBrowser, recentEntries } from "./storage.js";

const opponents = recentEntries("opponents", 12);

/** @returns {{id: string, name: string, token: string} | null} */
export const currentUser = () => inBrowser.get("user");

/** @param {User} user @param {string} token */
export function keepUser({ id, name }, token) {
  if (id !== currentUser()?.id) inBrowser.set("opponents", null);
  inBrowser.set("user", { id, name, token });
}

export function forgetUser() {
  for (const key of ["user", "name", "opponents", "seek"]) inBrowser.set(key, null);
}

/** [id, name] of each, the latest first. @returns {[string, string][]} */
export const recentOpponents = () => opponents.entries();

/** @param {string | null | undefined} id @param {string | null} name */
export function noteOpponent(id, name) {
  if (id && name && id !== currentUser()?.id) opponents.set(id, name);
}
