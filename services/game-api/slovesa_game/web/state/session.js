// One game, kept up to date, as the seats held by this tab see it. With no seat, it is watched.

import { forgetSeats, tokensFor } from "./seats.js";

export class Session {
  /** The latest Game. Its `you` is the seat to move if that is held here, or else the last that was. */
  game = null;
  onChange = () => {};

  #api;
  #id;
  #tokens;
  #events = [];
  #isCatchingUp = false;

  static async open(api, id) {
    const session = new Session(api, id);
    await session.#read();
    session.#events = (await api.listEvents(id)).events;
    await session.#catchUp();
    return session;
  }

  constructor(api, id) {
    this.#api = api;
    this.#id = id;
    this.#tokens = tokensFor(id);
  }

  /** The events that led to `game`. The stream may be ahead of it for a moment. */
  get events() {
    return this.#events.filter((event) => event.version <= this.game.version);
  }

  /** Whether several people play at this screen. */
  get isShared() {
    return Object.keys(this.#tokens).length > 1;
  }

  get isMyTurn() {
    return this.game.turn !== null && this.game.turn === this.game.you?.seat;
  }

  follow() {
    if (this.#events.at(-1).status === "finished") return;
    this.#api.streamEvents(this.#id, this.#events.length, (event) => {
      this.#events[event.version - 1] = event;
      if (event.version <= this.game.version) this.onChange();
      else this.#catchUp();
    });
  }

  async move(move) {
    // Resigning means the same whatever has happened meanwhile.
    const version = move.type === "resign" ? undefined : this.game.version;
    const { event, game } = await this.#api.makeMove(this.#id, this.#token, move, version);
    this.#events[event.version - 1] = event;
    await this.#accept(game);
  }

  preview(move, signal) {
    return this.#api.until(signal).previewMove(this.#id, this.#token, move);
  }

  hints(limit) {
    return this.#api.getHints(this.#id, this.#token, limit);
  }

  get #token() {
    return this.#tokens[this.game?.you?.seat] ?? Object.values(this.#tokens)[0];
  }

  /** Events never show a rack, so the game is read again: once for a whole burst of them. */
  async #catchUp() {
    if (this.#isCatchingUp) return;
    this.#isCatchingUp = true;
    try {
      while (this.game.version < this.#events.length) await this.#read();
    } finally {
      this.#isCatchingUp = false;
    }
  }

  async #read(token = this.#token) {
    try {
      await this.#accept(await this.#api.getGame(this.#id, token));
    } catch (error) {
      if (error.code !== "unauthorized" || !token) throw error;
      // The seat was given up before the start, and its token went with it.
      forgetSeats(this.#id);
      this.#tokens = {};
      await this.#read();
    }
  }

  async #accept(game) {
    // Answers can overtake each other.
    if (game.version <= this.game?.version) return;
    const moversToken = this.#tokens[game.turn];
    if (moversToken && game.you?.seat !== game.turn) return this.#read(moversToken);
    this.game = game;
    this.onChange();
  }
}
