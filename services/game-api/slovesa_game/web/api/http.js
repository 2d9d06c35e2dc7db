// One request to the API, repeated until it is answered or its signal is aborted.

import { language, t } from "../strings/index.js";
import { backOff, clearTrouble, reportTrouble } from "./connection.js";

const TIMEOUT_MS = 20_000;
const WORTH_REPEATING = new Set([429, 502, 503, 504]);

let clockErrorMs = 0;

/** The API's refusal. Branch on `code` and show `detail`; a violation has `cells` and `words` too. */
export class Problem extends Error {
  constructor(body) {
    super(body.detail);
    Object.assign(this, { cells: [], words: [] }, body);
  }
}

/** Deadlines are by the server's clock, and this device's may be wrong. */
export const serverNow = () => Date.now() + clockErrorMs;

/**
 * `changes` marks a request that changes a game. All its attempts carry one Idempotency-Key, so if only the
 * answer was lost, the next attempt gets that answer and nothing happens twice.
 */
export async function request(path, { body, token, changes = false, signal }) {
  const options = {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: {
      "Accept-Language": language(),
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(changes && { "Idempotency-Key": randomKey() }),
    },
  };
  try {
    for (let failures = 0; ; failures++) {
      const answer = await attempt(path, options, signal);
      signal.throwIfAborted();
      if (answer?.ok) return answer.body;
      if (answer && !WORTH_REPEATING.has(answer.status)) throw new Problem(answer.body);
      reportTrouble(options, answer?.body.detail ?? t.reconnecting);
      await backOff(failures, answer?.retryAfter);
    }
  } finally {
    clearTrouble(options);
  }
}

/** The whole answer, or null if none came. */
async function attempt(path, options, signal) {
  try {
    const limited = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
    const response = await fetch(path, { ...options, signal: limited });
    const { ok, status, headers } = response;
    noteServerTime(headers.get("Date"));
    // A proxy's own error page is not JSON.
    const isJson = ok || headers.get("Content-Type")?.includes("json");
    const body = isJson ? await response.json() : { detail: t.serverFailed(status) };
    return { ok, status, body, retryAfter: Number(headers.get("Retry-After")) || 0 };
  } catch {
    return null;
  }
}

function noteServerTime(date) {
  const error = Date.parse(date) - Date.now();
  // The header has whole seconds, so a small difference says nothing.
  clockErrorMs = Math.abs(error) > 2000 ? error : 0;
}

/** Not crypto.randomUUID, which a page on plain http lacks unless it is on localhost. */
function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
