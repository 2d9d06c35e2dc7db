"""Creating, finding, joining and reading games."""

from typing import Any

from flask import Response, jsonify, request
from flask.typing import ResponseReturnValue

from slovesa_common.blueprint import Blueprint
from slovesa_game.errors import KEY_REUSED, STORE_UNAVAILABLE, UNAUTHORIZED, WRONG_INVITE
from slovesa_game.games.access import find_seat
from slovesa_game.games.lists import Lobby
from slovesa_game.games.routes.common import ASKING_THE_LEXICON, GAME_ID, NO_STORE, READING_A_GAME
from slovesa_game.games.schemas import games as schemas
from slovesa_game.games.service import Games, NewGame, Seating
from slovesa_game.games.views import Json, game_view, invite_view
from slovesa_game.http import headers
from slovesa_game.http.violations import violations

_ETAG = {"ETag": {"description": "Covers the version and the reader's seat.", "schema": {"type": "string"}}}


def game_routes(games: Games, lobby: Lobby) -> Blueprint:
    routes = Blueprint("games", "Creating, finding, joining and reading games.")

    @routes.post(
        "/v1/games",
        errors=[
            KEY_REUSED,
            *violations("uneven_board", "word_not_playable"),
            *ASKING_THE_LEXICON,
            *READING_A_GAME,
        ],
        headers=[headers.IDEMPOTENCY_KEY],
    )
    @routes.arguments(
        schemas.NewGameSchema, example={"kind": "erudit", "players": [{"name": "Аня"}, {"bot": "easy"}]}
    )
    @routes.response(201, schemas.SeatingSchema)
    def create_game(new: NewGame) -> ResponseReturnValue:
        """Create a game

        You get a token for each seat that you gave a name. The game starts when no seat is open.
        """
        return _seated(games.create(new, headers.attempt()))

    @routes.get("/v1/games", errors=[STORE_UNAVAILABLE])
    @routes.arguments(schemas.LobbyQuery, location="query")
    @routes.response(200, schemas.GamePageSchema)
    def list_games(query: dict[str, Any]) -> Json:
        """List the games that anyone may join"""
        tables, next_cursor = lobby.page(**query)
        return {"games": [game_view(table, None) for table in tables], "next_cursor": next_cursor}

    @routes.post(
        "/v1/games/<id>/players",
        errors=[
            WRONG_INVITE,
            KEY_REUSED,
            *violations("game_full", "game_not_active"),
            *READING_A_GAME,
            *ASKING_THE_LEXICON,
        ],
        parameters=GAME_ID,
        headers=[headers.IDEMPOTENCY_KEY],
    )
    @routes.arguments(schemas.NewPlayerSchema, example={"name": "Боря", "invite": "Jk2m9XwQe7TzB4nVc0yL1A"})
    @routes.response(201, schemas.SeatingSchema)
    def join_game(player: dict[str, str], id: str) -> ResponseReturnValue:
        """Take the lowest open seat"""
        return _seated(games.join(id, player["name"], player.get("invite"), headers.attempt()))

    @routes.get(
        "/v1/games/<id>",
        errors=[UNAUTHORIZED, *READING_A_GAME],
        parameters=GAME_ID,
        headers=[headers.IF_NONE_MATCH],
        security=headers.WITH_OR_WITHOUT_TOKEN,
        responses={"304": {"description": "The game has not changed."}},
    )
    @routes.response(200, schemas.GameSchema, headers=_ETAG)
    def get_game(id: str) -> Response:
        """Read a game

        With a token you also see your own rack. Without one you watch.
        """
        table, seat = games.look(id, headers.bearer_token())
        etag = f"{table.game.version}-{'watcher' if seat is None else seat}"
        is_unchanged = request.if_none_match.contains_weak(etag)
        response = Response(status=304) if is_unchanged else jsonify(game_view(table, seat))
        response.headers.extend(
            {"ETag": f'"{etag}"', "Vary": "Authorization", "Cache-Control": "private, no-cache"}
        )
        return response

    return routes


def _seated(seating: Seating) -> ResponseReturnValue:
    table, tokens = seating
    body = {
        "game": game_view(table, find_seat(table, next(iter(tokens.values()), None))),
        "seats": [{"seat": seat, "token": token} for seat, token in tokens.items()],
        "invite": invite_view(table),
    }
    return body, 201, NO_STORE | {"Location": f"/v1/games/{table.id}"}
