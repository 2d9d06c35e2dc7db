// A browser opens at most six connections to a server, for all its tabs. So only the tabs that were used last
// keep a long poll open. Web Locks would be simpler, but a page on plain http lacks them.

import { randomKey } from "./http.js";

const MOST_LONG_POLLS = 3;

const ownId = randomKey();
const channel = new BroadcastChannel("slovesa.tabs");
/** The tabs that have asked for a long poll since this one did. */
const newerTabs = new Set();
let isWanted = false;

/** It fires "change" when `mayLongPoll` does. */
export const permission = new EventTarget();

export const mayLongPoll = () => newerTabs.size < MOST_LONG_POLLS;

/** @param {boolean} value */
export function wantLongPoll(value) {
  isWanted = value;
  channel.postMessage({ id: ownId, isWanted });
  if (isWanted) update(() => newerTabs.clear());
}

/** @param {() => void} change */
function update(change) {
  const before = mayLongPoll();
  change();
  if (mayLongPoll() !== before) permission.dispatchEvent(new Event("change"));
}

channel.addEventListener("message", ({ data }) =>
  update(() => (data.isWanted ? newerTabs.add(data.id) : newerTabs.delete(data.id))),
);
addEventListener("pagehide", () => channel.postMessage({ id: ownId, isWanted: false }));
for (const type of ["focus", "pointerdown"]) addEventListener(type, () => isWanted && wantLongPoll(true));
