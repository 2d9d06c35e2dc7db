/** At a shared screen, a rack stays hidden until its owner asks for it, every turn. */
export class Curtain {
  #session;
  #openFor = null;

  constructor(session) {
    this.#session = session;
  }

  get isDrawn() {
    const { you } = this.#session.game;
    if (you?.seat !== this.#openFor) this.#openFor = null;
    return this.#session.isShared && Boolean(you?.rack) && this.#openFor === null;
  }

  open() {
    this.#openFor = this.#session.game.you.seat;
  }

  /** The game as the screen may show it. */
  cover() {
    const { game } = this.#session;
    return this.isDrawn ? { ...game, you: null } : game;
  }
}
