"""Rate limits, shared by the replicas through Redis and kept in memory while it is away."""

import ipaddress
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from flask import Flask, request
from flask_limiter import Limiter, RateLimitExceeded

from slovesa_common.problems import RATE_LIMITED, Problem
from slovesa_game.games.access import digest
from slovesa_game.games.service import Games
from slovesa_game.http.headers import bearer_token
from slovesa_game.http.rate_counts import RateStorage
from slovesa_game.redis.connection import Connection

# What searches or creates counts as this many requests.
HEAVY_COST = 3
_HEAVY = {
    "games.create_game",
    "moves.get_hints",
    "records.get_review",
    "referee.find_hints",
    "referee.judge_game",
}


def client_naming(games: Games) -> Callable[[], str]:
    """Who the current request counts against: its seat once its token is verified, or else its address."""

    @lru_cache(maxsize=50_000)  # a refusal is an exception, and is not kept
    def seat_name(game_id: str, token: str) -> str:
        # A seat that is given up and taken again does not inherit the count.
        return f"{game_id}:{games.look(game_id, token)[1]}:{digest(digest(token))[:6]}"

    def client() -> str:
        game_id, token = (request.view_args or {}).get("id"), bearer_token()
        if game_id and token:
            with suppress(Problem):
                return seat_name(game_id, token)
        return _network(request.remote_addr or "")

    return client


@lru_cache(maxsize=10_000)
def _network(address: str) -> str:
    """One IPv6 customer holds a whole /64."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return address


def limit_rates(app: Flask, per_minute: int, client: Callable[[], str], connection: Connection) -> None:
    options: dict[str, Any] = {"connection": connection, "limit": per_minute}
    limiter = Limiter(
        client,
        app=app,
        application_limits=[f"{per_minute}/minute"],
        application_limits_cost=lambda: HEAVY_COST if request.endpoint in _HEAVY else 1,
        storage_uri=f"{RateStorage.STORAGE_SCHEME[0]}://",
        storage_options=options,
        in_memory_fallback_enabled=True,
    )
    limiter.request_filter(lambda: request.method == "OPTIONS" or not request.path.startswith("/v1/"))

    @app.errorhandler(RateLimitExceeded)
    def too_many(_: RateLimitExceeded) -> Any:
        seconds = 1
        with suppress(Problem):
            if limiter.current_limit:
                seconds = max(round(limiter.current_limit.reset_at - time.time()), 1)
        return app.handle_user_exception(Problem(RATE_LIMITED, RATE_LIMITED.detail, retry_after=seconds))
