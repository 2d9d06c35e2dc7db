// The routes that the page uses, under the names of their operations in /docs.

import { request } from "./http.js";
import { follow } from "./stream.js";

const gamePath = (id, rest = "") => `v1/games/${encodeURIComponent(id)}${rest}`;

export const boardPictureUrl = (id) => gamePath(id, "/board.svg");

/** Aborting the signal ends every call that was made through this client. */
export function createApi(signal) {
  const ask = (path, options) => request(path, { ...options, signal });
  const change = (path, body, token) => ask(path, { body, token, changes: true });

  return {
    /** A client whose calls another signal can end too. */
    until: (other) => createApi(AbortSignal.any([signal, other])),

    getRules: () => ask("v1/rules"),
    listDictionaries: () => ask("v1/dictionaries"),
    getWord: (dictionary, word) =>
      ask(`v1/dictionaries/${encodeURIComponent(dictionary)}/words/${encodeURIComponent(word)}`),

    createGame: (newGame) => change("v1/games", newGame),
    joinGame: (id, name, invite) => change(gamePath(id, "/players"), { name, invite }),
    getGame: (id, token) => ask(gamePath(id), { token }),

    /** With the version, a move that waited out a lost connection cannot land on a board that has changed. */
    makeMove: (id, token, move, version) =>
      change(gamePath(id, "/moves"), { ...move, expected_version: version }, token),
    previewMove: (id, token, move) => ask(gamePath(id, "/previews"), { body: move, token }),
    getHints: (id, token, limit) => ask(gamePath(id, `/hints?limit=${limit}`), { token }),

    listEvents: (id) => ask(gamePath(id, "/events")),
    streamEvents: (id, after, onEvent) => follow(gamePath(id, "/stream"), after, onEvent, signal),
    getReview: (id) => ask(gamePath(id, "/review")),
  };
}
