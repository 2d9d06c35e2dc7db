"""Where game-api and the worker are wired together."""

import threading

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from slovesa_common import serving
from slovesa_common.operations import Dependency
from slovesa_common.problems import language
from slovesa_common.service import create_service
from slovesa_game.defaults.routes import rules_routes
from slovesa_game.errors import LEXICON_UNAVAILABLE, STORE_UNAVAILABLE
from slovesa_game.games.advice import Advice
from slovesa_game.games.due_turns import DueTurns
from slovesa_game.games.events import Following
from slovesa_game.games.heartbeat import Heartbeat
from slovesa_game.games.lists import Lobby
from slovesa_game.games.queues import DueGames
from slovesa_game.games.routes.events import event_routes
from slovesa_game.games.routes.games import game_routes
from slovesa_game.games.routes.moves import move_routes
from slovesa_game.games.routes.pictures import picture_routes
from slovesa_game.games.schemas.problem import GameProblemSchema
from slovesa_game.games.service import Games
from slovesa_game.games.store import GameStore
from slovesa_game.games.worlds import Worlds
from slovesa_game.http.headers import SECURITY_SCHEMES
from slovesa_game.http.rates import client_naming, limit_rates
from slovesa_game.http.violations import answer_refusals
from slovesa_game.lexicon.client import Lexicon
from slovesa_game.metrics import WorkerLag
from slovesa_game.page import page_routes
from slovesa_game.redis.connection import Connection
from slovesa_game.redis.subscriptions import Bells
from slovesa_game.referee.record_routes import record_routes
from slovesa_game.referee.routes import referee_routes
from slovesa_game.referee.service import Referee
from slovesa_game.settings import Settings
from slovesa_game.words.routes import word_routes
from slovesa_game.worker.loops import Worker

_DESCRIPTION = """Erudit and Balda, refereed by the server.

Create a game, keep its seat's token, post moves, and follow the events. Rows and columns count from 0 at the
top left. Words may be sent as people type them; answers hold lower-case letters, with ё as е.
"""


def create_app(settings: Settings) -> Flask:
    """Nothing is reached until it is needed, so the app starts while Redis or the lexicon is down."""
    connection, lexicon = Connection(settings.redis_url), Lexicon(settings.lexicon_url, language)
    store, worlds = GameStore(connection), Worlds(lexicon, settings.retention_days)
    games, referee = Games(store, worlds), Referee(worlds)
    advice = Advice(store, worlds, referee)
    following = Following(store, Bells(connection), settings.max_streams)
    client = client_naming(games)

    app = create_service(
        "Slovesa game-api",
        _DESCRIPTION,
        [
            game_routes(games, Lobby(connection)),
            move_routes(games, advice),
            event_routes(following, client if settings.rate_limit else lambda: None),
            record_routes(advice),
            picture_routes(store),
            referee_routes(referee),
            rules_routes(settings),
            word_routes(lexicon),
        ],
        port=8000,
        dependencies=[
            Dependency("redis", connection.is_ready, STORE_UNAVAILABLE),
            Dependency("lexicon", lexicon.is_ready, LEXICON_UNAVAILABLE),
        ],
        collectors=[WorkerLag(DueGames(connection).lag)],
        problem_schema=GameProblemSchema,
        components={"securitySchemes": SECURITY_SCHEMES},
    )
    app.register_blueprint(page_routes())
    answer_refusals(app)
    if settings.rate_limit:
        limit_rates(app, settings.rate_limit, client, connection)
    if settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.trusted_proxies, x_proto=0)  # type: ignore[method-assign]

    def keep_heartbeat() -> None:
        Heartbeat(connection).keep(lambda: lexicon.is_ready() and connection.is_ready())

    serving.on_start.append(threading.Thread(target=keep_heartbeat, daemon=True).start)
    serving.on_stop.append(following.stop)
    return app


def create_worker(settings: Settings) -> Worker:
    connection = Connection(settings.redis_url)
    worlds = Worlds(Lexicon(settings.lexicon_url), settings.retention_days)
    turns = DueTurns(GameStore(connection), worlds, Heartbeat(connection))
    return Worker(connection, DueGames(connection), turns, Lobby(connection))
