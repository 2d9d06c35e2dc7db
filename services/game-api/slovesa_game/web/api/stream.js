// A game's events as they happen, each once and in order, however often the connection breaks.

import { t } from "../strings/index.js";
import { backOff, clearTrouble, reportTrouble } from "./connection.js";

// EventSource hides the server's keep-alive comments, so a dead line looks like a long think.
const RENEW_AFTER_MS = 60_000;

/**
 * Give `onEvent` every event after a version, until the game ends or the signal is aborted.
 *
 * EventSource reconnects by itself, but gives up for good on any answer but a 200, such as a 503 during a
 * restart. So each connection is used once, and this loop makes the next.
 */
export async function follow(path, after, onEvent, signal) {
  const source = Symbol(path);
  let failures = 0;
  let isOver = false;

  function onOpen() {
    failures = 0;
    clearTrouble(source);
  }

  function onMessage({ data }) {
    const event = JSON.parse(data);
    after = event.version;
    isOver = event.status === "finished";
    onEvent(event);
  }

  while (!isOver && !signal.aborted) {
    const hasFailed = await connect(`${path}?after=${after}`, onOpen, onMessage, signal);
    if (hasFailed && !isOver) {
      // A single break is routine: a replica has stopped, and another takes over.
      if (failures > 0) reportTrouble(source, t.reconnecting);
      await backOff(failures++);
    }
  }
  clearTrouble(source);
}

/** Resolves when the connection is over: with true if it broke, and false if it was given up. */
function connect(url, onopen, onmessage, signal) {
  return new Promise((resolve) => {
    const stream = Object.assign(new EventSource(url), { onopen, onmessage, onerror: () => end(true) });
    const timer = setTimeout(end, RENEW_AFTER_MS, false);
    const listening = new AbortController();
    const renewOn = (target, type) => target.addEventListener(type, () => end(false), { signal: listening.signal });
    renewOn(signal, "abort");
    // After a change of network, or a phone's sleep, the old connection may hang without a word.
    renewOn(window, "offline");
    renewOn(window, "online");
    renewOn(document, "visibilitychange");

    function end(hasFailed) {
      stream.close();
      clearTimeout(timer);
      listening.abort();
      resolve(hasFailed);
    }
  });
}
