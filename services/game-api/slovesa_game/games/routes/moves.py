"""Making a move, trying one out, and asking for one."""

from flask.typing import ResponseReturnValue

from slovesa_common.blueprint import Blueprint
from slovesa_game.errors import HINTS_ARE_OFF, KEY_REUSED, STALE_VERSION, TOO_COMPLEX, UNAUTHORIZED
from slovesa_game.games.access import find_seat
from slovesa_game.games.advice import Advice
from slovesa_game.games.routes.common import ASKING_THE_LEXICON, GAME_ID, NO_STORE, READING_A_GAME
from slovesa_game.games.schemas.games import MoveResultSchema
from slovesa_game.games.schemas.moves import A_PLAY, HintsSchema, Intent, MoveSchema, VerdictSchema
from slovesa_game.games.service import Games
from slovesa_game.games.views import Json, event_view, game_view, hints_view, verdict_view
from slovesa_game.http import headers
from slovesa_game.http.sentences import ILLEGAL_MOVES
from slovesa_game.http.violations import violations
from slovesa_game.referee.schemas import HintsQuery

_AS_A_PLAYER = [
    UNAUTHORIZED,
    *violations("not_your_turn", "game_not_active"),
    *READING_A_GAME,
    *ASKING_THE_LEXICON,
]


def move_routes(games: Games, advice: Advice) -> Blueprint:
    routes = Blueprint("moves", "Playing, with a seat's token.")

    @routes.post(
        "/v1/games/<id>/moves",
        errors=[*_AS_A_PLAYER, STALE_VERSION, *violations(*ILLEGAL_MOVES), TOO_COMPLEX, KEY_REUSED],
        parameters=GAME_ID,
        headers=[headers.IDEMPOTENCY_KEY],
        security=headers.WITH_TOKEN,
    )
    @routes.arguments(MoveSchema, example=A_PLAY)
    @routes.response(200, MoveResultSchema)
    def make_move(intent: Intent, id: str) -> Json:
        """Play, exchange, pass or resign

        A refused move changes nothing. Resigning needs neither the turn nor a game that has started.
        """
        token = headers.bearer_token()
        table, event = games.move(id, token, intent.move, intent.expected_version, headers.attempt(token))
        return {"event": event_view(event), "game": game_view(table, find_seat(table, token))}

    @routes.post(
        "/v1/games/<id>/previews",
        errors=[*_AS_A_PLAYER, TOO_COMPLEX],
        parameters=GAME_ID,
        security=headers.WITH_TOKEN,
    )
    @routes.arguments(MoveSchema, example=A_PLAY)
    @routes.response(200, VerdictSchema)
    def preview_move(intent: Intent, id: str) -> Json:
        """Judge a move without making it

        It works out of turn too. An illegal move is a 200 with `legal: false`.
        """
        return verdict_view(*advice.preview(id, headers.bearer_token(), intent.move))

    @routes.get(
        "/v1/games/<id>/hints",
        errors=[*_AS_A_PLAYER, HINTS_ARE_OFF],
        parameters=GAME_ID,
        security=headers.WITH_TOKEN,
    )
    @routes.arguments(HintsQuery, location="query")
    @routes.response(200, HintsSchema)
    def get_hints(query: dict[str, int], id: str) -> ResponseReturnValue:
        """Find your best plays"""
        return hints_view(*advice.hints(id, headers.bearer_token(), query["limit"])), NO_STORE

    return routes
