"""Following a game: its events as a list, a long poll or a stream."""

from collections.abc import Callable
from itertools import chain
from typing import Any

import msgspec
from flask import Response
from flask.typing import ResponseReturnValue

from slovesa_common.blueprint import Blueprint
from slovesa_game.games.events import Following
from slovesa_game.games.routes.common import GAME_ID, NO_STORE, READING_A_GAME
from slovesa_game.games.schemas.events import EventListSchema, EventsQuery, ResumeHeader, StreamQuery
from slovesa_game.games.views import event_view
from slovesa_game.rules.events import Event


def event_routes(following: Following, client: Callable[[], str | None]) -> Blueprint:
    routes = Blueprint("events", "Following a game. Its id is all that is needed.")

    @routes.get("/v1/games/<id>/events", errors=READING_A_GAME, parameters=GAME_ID)
    @routes.arguments(EventsQuery, location="query")
    @routes.response(200, EventListSchema)
    def list_events(query: dict[str, Any], id: str) -> ResponseReturnValue:
        """List the events after a version

        With `wait` it is a long poll: the answer comes with the first event, or empty when the time is up.
        """
        return {
            "events": [event_view(each) for each in following.poll(id, client=client(), **query)]
        }, NO_STORE

    @routes.get(
        "/v1/games/<id>/stream",
        errors=READING_A_GAME,
        parameters=GAME_ID,
        responses={"204": {"description": "The game is over, and you have all its events."}},
    )
    @routes.arguments(StreamQuery, location="query")
    @routes.arguments(ResumeHeader, location="headers")
    @routes.response(
        200,
        {"type": "string"},
        content_type="text/event-stream",
        example='id: 2\ndata: {"version":2,"type":"play","seat":0}\n\n',
    )
    def stream_events(query: dict[str, int], resume: dict[str, int], id: str) -> Response:
        """Follow a game by Server-Sent Events

        Each message's `id` is its version, and its `data` a GameEvent. A comment comes every 15 seconds. The
        stream closes after the game's last event, or when the replica stops: reconnect and it goes on.
        """
        batches = following.stream(id, resume.get("last_event_id", query["after"]), client())
        first = next(batches, None)  # a refusal must come before the answer begins
        if first is None:
            return Response(status=204, headers=NO_STORE)
        response = Response(
            map(_messages, chain([first], batches)),
            mimetype="text/event-stream",
            headers=NO_STORE | {"X-Accel-Buffering": "no"},
        )
        response.call_on_close(batches.close)
        return response

    return routes


def _messages(events: list[Event]) -> bytes:
    messages = (
        b"id: %d\ndata: %b\n\n" % (each.version, msgspec.json.encode(event_view(each))) for each in events
    )
    return b"".join(messages) or b": here\n\n"
