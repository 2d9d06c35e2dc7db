"""A game's board as a picture."""

from flask import Response, request

from slovesa_common.blueprint import Blueprint
from slovesa_game.games.pictures import draw_game
from slovesa_game.games.routes.common import GAME_ID, READING_A_GAME
from slovesa_game.games.store import GameStore
from slovesa_game.http import headers

_SVG = "image/svg+xml"
_ETAG = {"ETag": {"description": "The game's version, in quotes.", "schema": {"type": "string"}}}


def picture_routes(store: GameStore) -> Blueprint:
    routes = Blueprint("pictures", "A game as a picture, for a chat or a list of games.")

    @routes.get(
        "/v1/games/<id>/board.svg",
        errors=READING_A_GAME,
        parameters=GAME_ID,
        headers=[headers.IF_NONE_MATCH],
        responses={"304": {"description": "The game has not changed."}},
    )
    @routes.response(
        200,
        {"type": "string"},
        content_type=_SVG,
        example='<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 216 216">…</svg>',
        headers=_ETAG,
    )
    def get_board_picture(id: str) -> Response:
        """Draw the board

        It shows the premiums in the rule book's colours, the tiles' values and the stars, and marks the last
        play that stands. The game's id is all that is needed.
        """
        version = store.read(id).table().game.version
        if request.if_none_match.contains_weak(str(version)):
            response = Response(status=304)
        else:
            table, entries = store.history(id)
            version = table.game.version
            response = Response(draw_game(table.game, [each.event for each in entries]), mimetype=_SVG)
        response.set_etag(str(version))
        response.cache_control.no_cache = True
        return response

    return routes
