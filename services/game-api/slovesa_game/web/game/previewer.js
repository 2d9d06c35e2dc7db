// The server's verdict on the play in the making, asked for once the player pauses.

import { backOff, pause } from "../api/connection.js";
import { ignoreAbort, Problem } from "../api/problem.js";

const PAUSE_MS = 150;

export class Previewer {
  #api;
  #session;
  #onVerdict;
  #question = "";
  /** @type {AbortSignal | undefined} */
  #turn;
  /** @type {Verdict | null} */
  #verdict = null;
  #asking = new AbortController();

  /** @param {Api} api @param {Session} session @param {() => void} onVerdict */
  constructor(api, session, onVerdict) {
    this.#api = api;
    this.#session = session;
    this.#onVerdict = onVerdict;
  }

  /** The verdict on this move in the game as it stands, or null until it comes. @param {Move | null} move */
  verdictOn(move) {
    const question = JSON.stringify(move);
    if (question !== this.#question || this.#turn !== this.#session.turnSignal) {
      this.#question = question;
      this.#turn = this.#session.turnSignal;
      this.#verdict = null;
      this.#asking.abort();
      this.#asking = new AbortController();
      if (move) this.#ask(move, this.#asking.signal).catch(ignoreAbort);
    }
    return this.#verdict;
  }

  /** Take the refusal of the move, when it was sent, as the last word on it. @param {Problem} problem */
  refuse(problem) {
    this.#asking.abort();
    this.#verdict = { legal: false, score: 0, bonus: 0, words: [], violation: problem, isFinal: true };
  }

  /** @param {Move} move @param {AbortSignal} signal */
  async #ask(move, signal) {
    await pause(PAUSE_MS, signal);
    for (let failures = 0; !this.#verdict; failures++) {
      try {
        this.#verdict = await this.#api.until(signal).previewMove(this.#session.game.id, this.#session.token, move);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        // Any other failure says nothing about the move.
        if (error.status === 422) this.refuse(error);
        else await backOff(failures, signal);
      }
    }
    this.#onVerdict();
  }
}
