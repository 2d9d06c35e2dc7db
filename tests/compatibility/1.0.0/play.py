"""Play both games against a bot, through the generated Python client.

make sdk && PYTHONPATH=build/sdk/python .venv/bin/python docs/examples/play.py [GAME_API [LEXICON_API]]
"""

import sys
import uuid

import slovesa_lexicon_client
from slovesa_game_client import AuthenticatedClient, Client
from slovesa_game_client.api.events import list_events
from slovesa_game_client.api.games import create_game, get_game
from slovesa_game_client.api.moves import get_hints, make_move
from slovesa_game_client.models import Move, NewGame, Participant, Problem, Tile
from slovesa_lexicon_client.api.dictionaries import get_word


def accepted(answer):
    if isinstance(answer, Problem):
        raise SystemExit(f"{answer.code}: {answer.detail}")
    return answer


def play(url, kind):
    new = NewGame(kind, [Participant(name="Аня"), Participant(bot="easy")], first_seat=0)
    seating = accepted(create_game.sync(client=Client(url), body=new))
    game, me = seating.game, AuthenticatedClient(url, token=seating.seats[0].token)

    word = "як" if kind == "balda" else None
    refusal = make_move.sync(game.id, client=me, body=Move("play", [Tile(99, 0, "я")], word=word))
    if isinstance(refusal, Problem):
        print(f"{kind}: refused with {refusal.code}")

    while game.status == "active":
        if game.turn == game.you.seat:
            hints = accepted(get_hints.sync(game.id, client=me, limit=1)).hints
            move = hints[0].move if hints else Move("pass")
            move.expected_version = game.version
            accepted(make_move.sync(game.id, client=me, body=move, idempotency_key=str(uuid.uuid4())))
        else:
            accepted(list_events.sync(game.id, client=me, after=game.version, wait=4))
        game = accepted(get_game.sync(game.id, client=me))
    print(f"{kind}: {game.status}, {game.result.reason}, {[player.score for player in game.players]}")


def main(game_api="http://127.0.0.1:8000", lexicon_api="http://127.0.0.1:8001"):
    for kind in ("erudit", "balda"):
        play(game_api, kind)
    entry = get_word.sync("standard", "кошки", client=slovesa_lexicon_client.Client(lexicon_api))
    print(f"{entry.word}: {entry.reason}, play {entry.lemma}")


main(*sys.argv[1:])
