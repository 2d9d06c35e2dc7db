// Whether the server can be reached, and when to try it again.

const FIRST_DELAY_MS = 400;
const LONGEST_DELAY_MS = 8000;

const troubles = new Map();
let listener = () => {};

/** The listener gets a sentence while anything is failing, and undefined once all is well. */
export function onTrouble(newListener) {
  listener = newListener;
}

export function reportTrouble(source, message) {
  troubles.set(source, message);
  listener(message);
}

export function clearTrouble(source) {
  if (troubles.delete(source)) listener([...troubles.values()].at(-1));
}

/** Wait longer after each failure, and never less than Retry-After. The network's return ends the wait. */
export function backOff(failures, retryAfterSeconds = 0) {
  // The random part keeps all the clients of a restarted server from coming back at once.
  const delay = Math.min(FIRST_DELAY_MS * 2 ** failures, LONGEST_DELAY_MS) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const timer = setTimeout(wake, Math.max(delay, retryAfterSeconds * 1000));
    addEventListener("online", wake);

    function wake() {
      clearTimeout(timer);
      removeEventListener("online", wake);
      resolve();
    }
  });
}
