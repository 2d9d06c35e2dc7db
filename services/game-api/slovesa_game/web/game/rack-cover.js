/** At a shared screen, a rack stays hidden until its owner asks for it, every turn. */
export class RackCover {
  #session;
  /** The turn in which it was opened. @type {AbortSignal | null} */
  #openIn = null;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  get isNeeded() {
    return this.#session.isShared && Boolean(this.#session.game.you?.rack);
  }

  get isClosed() {
    return this.isNeeded && this.#openIn !== this.#session.turnSignal;
  }

  set isClosed(value) {
    this.#openIn = value ? null : this.#session.turnSignal;
  }
}
