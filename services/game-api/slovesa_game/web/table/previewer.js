// The server's verdict on the play in the making, asked for once the player pauses.

import { Problem } from "../api/http.js";

const PAUSE_MS = 150;

export class Previewer {
  #session;
  #onVerdict;
  #question = null;
  #verdict = null;
  #asking = new AbortController();

  constructor(session, onVerdict) {
    this.#session = session;
    this.#onVerdict = onVerdict;
  }

  /** The verdict on this move in the game as it stands, or null until it comes. */
  verdictOn(move) {
    const question = move && JSON.stringify([move, this.#session.game.version]);
    if (question !== this.#question) {
      this.#question = question;
      this.#verdict = null;
      this.#asking.abort();
      this.#asking = new AbortController();
      if (move) setTimeout(() => this.#ask(move, question), PAUSE_MS);
    }
    return this.#verdict;
  }

  /** Take a refusal of the current move as the verdict on it. */
  refuse(problem) {
    this.#verdict = { legal: false, words: [], violation: problem };
  }

  async #ask(move, question) {
    if (question !== this.#question) return;
    try {
      this.#verdict = await this.#session.preview(move, this.#asking.signal);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.refuse(error);
    }
    this.#onVerdict();
  }
}
