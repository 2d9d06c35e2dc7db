// Play both games against a bot, through the generated TypeScript client.
//
// make sdk && tools/sdk/node_modules/.bin/tsx docs/examples/play.mts [GAME_API [LEXICON_API]]

import { createGame, getGame, getHints, listEvents, makeMove } from "../../build/sdk/typescript/game/index.js";
import type { Move } from "../../build/sdk/typescript/game/index.js";
import { getWord } from "../../build/sdk/typescript/lexicon/index.js";

const [baseUrl = "http://127.0.0.1:8000", lexiconUrl = "http://127.0.0.1:8001"] = process.argv.slice(2);

async function play(kind: string) {
  const body = { kind, players: [{ name: "Аня" }, { bot: "easy" }], first_seat: 0 };
  const { data: seating } = await createGame({ baseUrl, body, throwOnError: true });
  let game = seating.game;
  const me = { baseUrl, path: { id: game.id }, auth: seating.seats[0]!.token, throwOnError: true } as const;

  const stray: Move = { type: "play", tiles: [{ row: 99, col: 0, letter: "я" }], word: game.balda && "як" };
  const { error } = await makeMove({ ...me, body: stray, throwOnError: false });
  console.log(`${kind}: refused with ${error?.code}`);

  while (game.status === "active") {
    if (game.turn === game.you?.seat) {
      const { data } = await getHints({ ...me, query: { limit: 1 } });
      const move = data.hints[0]?.move ?? { type: "pass" };
      const headers = { "Idempotency-Key": crypto.randomUUID() };
      await makeMove({ ...me, headers, body: { ...move, expected_version: game.version } });
    } else {
      await listEvents({ ...me, query: { after: game.version, wait: 30 } });
    }
    game = (await getGame(me)).data;
  }
  console.log(`${kind}: ${game.status}, ${game.result?.reason}, ${game.players.map(({ score }) => score)}`);
}

await play("erudit");
await play("balda");
const path = { id: "standard", word: "кошки" };
const { data: entry } = await getWord({ baseUrl: lexiconUrl, path, throwOnError: true });
console.log(`${entry.word}: ${entry.reason}, play ${entry.lemma}`);
