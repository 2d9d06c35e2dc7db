"""Flask-Limiter's counters, kept through our own connection, whichever shape of Redis it reaches."""

import time
from dataclasses import dataclass
from functools import lru_cache

from limits.storage import Storage

from slovesa_common.problems import Problem
from slovesa_game.redis.connection import Connection

_FRESH_SECONDS = 5
_MAX_TALLIES = 50_000


@dataclass(slots=True)
class _Tally:
    shared: int = 0  # what Redis last said
    fresh_until: float = 0
    unsent: int = 0


class RateStorage(Storage):
    """While a client is under half its `limit`, a process may count 2% of it before telling Redis.

    That saves most requests a round trip. Near the limit every request is counted in Redis at once.
    """

    STORAGE_SCHEME = ["slovesa"]  # noqa: RUF012

    def __init__(self, uri: str, connection: Connection, limit: int) -> None:
        super().__init__(uri)
        self._connection = connection
        self._limit = limit
        self._tally = lru_cache(_MAX_TALLIES)(lambda key: _Tally())

    @property
    def base_exceptions(self) -> type[Exception]:
        return Problem

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        tally = self._tally(key)
        tally.unsent += amount
        is_far_off = tally.shared <= self._limit // 2 and tally.unsent <= self._limit // 50
        if is_far_off and time.monotonic() < tally.fresh_until:
            return tally.shared + tally.unsent
        amount, tally.unsent = tally.unsent, 0
        tally.shared = int(self._connection.run("count", [key], expiry, amount))
        tally.fresh_until = time.monotonic() + _FRESH_SECONDS
        return tally.shared

    def get(self, key: str) -> int:
        with self._connection.use() as client:
            return int(client.get(key) or 0)

    def get_expiry(self, key: str) -> float:
        with self._connection.use() as client:
            return time.time() + max(int(client.ttl(key)), 0)

    def check(self) -> bool:
        return self._connection.is_ready()

    def clear(self, key: str) -> None:
        with self._connection.use() as client:
            client.delete(key)

    def reset(self) -> None:
        raise NotImplementedError("the counters expire by themselves")
