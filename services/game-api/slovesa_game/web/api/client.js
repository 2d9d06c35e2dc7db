// The routes that the page uses, under the names of their operations in /docs.

import { currentUser, forgetUser } from "../state/user.js";
import { randomKey, request } from "./http.js";
import { send, whenAnswered } from "./outbox.js";
import { hasCode } from "./problem.js";

const SEARCH = { timeout: 30 };

/** @typedef {import("./http.js").RequestOptions} RequestOptions */
/** @typedef {string | undefined} Token A seat's, a user's, or none. */

const part = encodeURIComponent;
const gamePath = (/** @type {string} */ id, rest = "") => `v1/games/${part(id)}${rest}`;
const longPoll = (/** @type {number} */ wait) => ({ once: true, timeout: wait + 5 });

/** @param {Record<string, string | number | null | undefined>} fields */
function query(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== null);
  return `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/**
 * For a route that any user may call: there a 401 means that the user was erased, or the token revoked.
 * @param {Token} token @param {Promise<any>} answer
 */
const checkingUser = (token, answer) =>
  answer.catch((error) => {
    if (hasCode(error, "unauthorized") && token === currentUser()?.token) forgetUser();
    throw error;
  });

export const boardPictureUrl = (/** @type {string} */ id) => gamePath(id, "/board.svg");

export const pendingJoin = (/** @type {string} */ id) => whenAnswered(gamePath(id, "/players"));

export const pendingMove = (/** @type {string} */ id) => whenAnswered(gamePath(id, "/moves"));

/** Aborting the signal ends every call of this client, except those that go through the outbox. */
export const createApi = (/** @type {AbortSignal} */ signal) => new Client(signal);

export class Client {
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  /** A client whose calls another signal can end too. @param {AbortSignal} other */
  until(other) {
    return new Client(AbortSignal.any([this.#signal, other]));
  }

  /** @returns {Promise<Rules>} */
  getRules() {
    return this.#ask("v1/rules");
  }

  /** @returns {Promise<Schemas["DictionaryList"]>} */
  listDictionaries() {
    return this.#ask("v1/dictionaries", { once: true });
  }

  /** @param {string} dictionary @param {string} word @returns {Promise<Schemas["DefinedEntry"]>} */
  getWord(dictionary, word) {
    return this.#ask(`v1/dictionaries/${part(dictionary)}/words/${part(word)}`);
  }

  /** @param {Schemas["NewGame"]} body @param {Token} token @returns {Promise<Seating>} */
  createGame(body, token) {
    return checkingUser(token, send({ path: "v1/games", body, token }));
  }

  /** @param {string} id @param {Token} token @param {Schemas["NewPlayer"]} body @returns {Promise<Seating>} */
  joinGame(id, token, body) {
    return checkingUser(token, send({ path: gamePath(id, "/players"), body, token }));
  }

  /** @param {string} id @param {Token} token @returns {Promise<Game>} */
  getGame(id, token) {
    return checkingUser(token, this.#ask(gamePath(id), { token }));
  }

  /** @param {string} id @param {Token} token @param {Move} body @returns {Promise<Schemas["MoveResult"]>} */
  makeMove(id, token, body) {
    return send({ path: gamePath(id, "/moves"), body, token });
  }

  /** @param {string} id @param {Token} token @param {Move} body @returns {Promise<Schemas["Verdict"]>} */
  previewMove(id, token, body) {
    return this.#ask(gamePath(id, "/previews"), { body, token });
  }

  /** @param {string} id @param {Token} token @param {number} limit @returns {Promise<Schemas["Hints"]>} */
  getHints(id, token, limit) {
    return this.#ask(gamePath(id, `/hints${query({ limit })}`), { token, ...SEARCH });
  }

  /** @param {string} id @param {Token} token @param {number} after @returns {Promise<Schemas["EventList"]>} */
  listEvents(id, token, after) {
    return this.#ask(gamePath(id, `/events${query({ after })}`), { token });
  }

  /**
   * @param {string} id @param {Token} token @param {number} after @param {number} wait
   * @returns {Promise<Schemas["EventList"]>}
   */
  pollEvents(id, token, after, wait) {
    return this.#ask(gamePath(id, `/events${query({ after, wait, limit: 1 })}`), { token, ...longPoll(wait) });
  }

  /** @param {string} id @param {Token} token @returns {Promise<Schemas["Review"]>} */
  getReview(id, token) {
    return this.#ask(gamePath(id, "/review"), { token, ...SEARCH });
  }

  /** @param {string} id @param {Token} token @returns {Promise<Seating>} */
  askForRematch(id, token) {
    return send({ path: gamePath(id, "/rematch"), body: {}, token });
  }

  /** @param {string} id @returns {Promise<Game>} */
  getRematch(id) {
    return this.#ask(gamePath(id, "/rematch"), { token: currentUser()?.token });
  }

  /** @param {string} name @returns {Promise<Schemas["Login"]>} */
  createUser(name) {
    return this.#ask("v1/users", { body: { name }, key: randomKey() });
  }

  /** @param {string} id @returns {Promise<User>} */
  getUser(id) {
    return this.#ask(`v1/users/${part(id)}`);
  }

  /** @returns {Promise<User>} */
  getMe(token = currentUser()?.token) {
    return this.#asUser("v1/me", { token });
  }

  /** @param {string} name @returns {Promise<User>} */
  renameMe(name) {
    return this.#asUser("v1/me", { method: "PATCH", body: { name } });
  }

  deleteMe() {
    return this.#asUser("v1/me", { method: "DELETE" });
  }

  /** @param {Schemas["NewToken"]} body @returns {Promise<Schemas["UserToken"]>} */
  createToken(body) {
    return this.#asUser("v1/me/tokens", { body, key: randomKey() });
  }

  /** @param {{status: string, limit: number, cursor?: string | null}} filter @returns {Promise<Schemas["GamePage"]>} */
  listMyGames(filter) {
    return this.#asUser(`v1/me/games${query(filter)}`);
  }

  /** @param {string} cursor @returns {Promise<Schemas["NoticePage"]>} */
  listMyNotices(cursor) {
    return this.#asUser(`v1/me/events${query({ cursor })}`);
  }

  /** @param {string} cursor @param {number} wait @returns {Promise<Schemas["NoticePage"]>} */
  pollMyNotices(cursor, wait) {
    return this.#asUser(`v1/me/events${query({ cursor, wait })}`, longPoll(wait));
  }

  /** @param {Schemas["NewSeek"]} body @returns {Promise<Seek>} */
  createSeek(body) {
    return this.#asUser("v1/seeks", { body, key: randomKey() });
  }

  /** @param {string} id @returns {Promise<Seek>} */
  getSeek(id) {
    return this.#asUser(`v1/seeks/${part(id)}`);
  }

  /** @param {string} id @param {number} wait @returns {Promise<Seek>} */
  pollSeek(id, wait) {
    return this.#asUser(`v1/seeks/${part(id)}${query({ wait })}`, longPoll(wait));
  }

  /** @param {string} id @returns {Promise<Seek>} */
  cancelSeek(id) {
    return this.#asUser(`v1/seeks/${part(id)}`, { method: "DELETE" });
  }

  /** @param {string} kind @param {string | null} cursor @returns {Promise<Schemas["Leaderboard"]>} */
  getLeaderboard(kind, cursor) {
    return this.#ask(`v1/leaderboards/${part(kind)}${query({ cursor })}`);
  }

  /** @param {string} path @param {RequestOptions} options */
  #ask(path, options = {}) {
    return request(path, options, this.#signal);
  }

  /** @param {string} path @param {RequestOptions} options */
  #asUser(path, options = {}) {
    const token = options.token ?? currentUser()?.token;
    return checkingUser(token, this.#ask(path, { ...options, token }));
  }
}
