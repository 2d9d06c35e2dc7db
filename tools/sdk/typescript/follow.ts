// The generated streamEvents has no type for an event, and takes the end of a game for a failure.

import { streamEvents } from "./game/index";
import type { GameEvent, Problem } from "./game/index";

export interface Following {
  baseUrl: string;
  id: string;
  /** The last version that you have. */
  after?: number;
  /** With a token, the stream counts against its holder's limit and not the address's. */
  token?: string;
  signal?: AbortSignal;
}

const RETRY_SECONDS = 1;

/**
 * A game's events, each once and in order, until the game ends or `signal` aborts.
 * It reconnects by itself. A refusal that a retry cannot mend is thrown, with the Problem as its `cause`.
 */
export async function* followGame({ baseUrl, id, after = 0, token, signal }: Following): AsyncGenerator<GameEvent> {
  while (!signal?.aborted) {
    const left = new AbortController();
    const last: { answer?: Response } = {};
    const { stream } = await streamEvents({
      baseUrl,
      path: { id },
      query: { after },
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      signal: signal ? AbortSignal.any([signal, left.signal]) : left.signal,
      sseMaxRetryAttempts: 1,
      fetch: async (request) => (last.answer = await fetch(request)),
    });
    try {
      for await (const data of stream) {
        const event = data as unknown as GameEvent;
        after = event.version;
        yield event;
        if (event.status === "finished") return;
      }
      const status = last.answer?.status ?? 503;
      if (status === 204) return;
      if (status >= 400 && status < 500 && status !== 429) {
        const problem = (await last.answer?.json()) as Problem;
        throw new Error(`${problem.code}: ${problem.detail}`, { cause: problem });
      }
    } finally {
      left.abort(); // also when the caller leaves its loop
    }
    const seconds = Number(last.answer?.headers.get("Retry-After")) || RETRY_SECONDS;
    if (!signal?.aborted) await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}
