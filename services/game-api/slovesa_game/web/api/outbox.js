// Changes to games. Each is kept in the browser until it is answered, and always sent with the same
// Idempotency-Key, so it outlives its screen and a reload, and happens once.

import { keepSeats } from "../state/seats.js";
import { inBrowser } from "../state/storage.js";
import { randomKey, request } from "./http.js";

// The server remembers a key for 24 hours.
const KEEP_MS = 23 * 3600_000;
const TIMEOUT_SECONDS = 10;
const NEVER_ABORTED = new AbortController().signal;

/** @typedef {{path: string, body: object, token?: string}} Change */
/** @typedef {Change & {key: string, at: number}} KeptChange */

/** @type {Map<KeptChange, Promise<any>>} */
const sending = new Map();

/** @returns {KeptChange[]} */
const kept = () => inBrowser.get("outbox") ?? [];

/** @param {Change} change */
const identity = ({ path, body, token }) => JSON.stringify([path, body, token]);

/** Resolves with the answer. A change that is already on its way is not sent again. @param {Change} change */
export function send(change) {
  for (const [each, answer] of sending) if (identity(each) === identity(change)) return answer;
  const keyed = { ...change, key: randomKey(), at: Date.now() };
  inBrowser.set("outbox", [...kept(), keyed]);
  return deliver(keyed);
}

/** Send what an earlier visit left unanswered. Gives a promise for each. */
export function resendAll() {
  const fresh = kept().filter(({ at }) => Date.now() - at < KEEP_MS);
  inBrowser.set("outbox", fresh);
  return fresh.map(deliver);
}

/** Resolves once every change to this path has an answer of any kind. Null if there is none. @param {string} path */
export function whenAnswered(path) {
  const answers = [...sending].filter(([change]) => change.path === path).map(([, answer]) => answer);
  return answers.length ? Promise.allSettled(answers) : null;
}

/** @param {KeptChange} change */
function deliver(change) {
  const answer = request(change.path, { ...change, timeout: TIMEOUT_SECONDS }, NEVER_ABORTED)
    .then((body) => {
      if (body.seats?.length) keepSeats(body);
      return body;
    })
    .finally(() => {
      const others = kept().filter(({ key }) => key !== change.key);
      inBrowser.set("outbox", others);
      sending.delete(change);
    });
  sending.set(change, answer);
  return answer;
}
