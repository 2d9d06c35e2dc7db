// Whether the server can be reached, and when to try it again.

const FIRST_DELAY_MS = 400;
const LONGEST_DELAY_MS = 8000;

/** @type {Map<object, string>} */
const warnings = new Map();
/** @type {(message?: string) => void} */
let listener = () => {};

/** The listener gets a sentence while anything is failing, and undefined once all is well. @param {typeof listener} newListener */
export function onConnectionWarning(newListener) {
  listener = newListener;
}

/** @param {object} source @param {string} message */
export function warn(source, message) {
  warnings.set(source, message);
  listener(message);
}

/** @param {object} source */
export function clearWarning(source) {
  if (warnings.delete(source)) listener([...warnings.values()].at(-1));
}

/**
 * Wait longer after each failure, and never less than Retry-After.
 * @param {number} failures @param {AbortSignal} signal
 */
export function backOff(failures, signal, retryAfterSeconds = 0) {
  // The random part keeps all the clients of a restarted server from coming back at once.
  const delay = Math.min(FIRST_DELAY_MS * 2 ** failures, LONGEST_DELAY_MS) * (0.5 + Math.random() / 2);
  return pause(Math.max(delay, retryAfterSeconds * 1000), signal);
}

/**
 * The network's return ends the pause early. It rejects if the signal is aborted.
 * @param {number} ms @param {AbortSignal} signal
 */
export async function pause(ms, signal) {
  signal.throwIfAborted();
  const listening = new AbortController();
  await new Promise((resolve) => {
    setTimeout(resolve, ms);
    addEventListener("online", resolve, { signal: listening.signal });
    signal.addEventListener("abort", resolve, { signal: listening.signal });
  });
  listening.abort();
  signal.throwIfAborted();
}
