"""Flask-Limiter's counters, kept through our own connection, whichever shape of Redis it reaches."""

import time

from limits.storage import Storage

from slovesa_common.problems import Problem
from slovesa_game.store.connection import Connection


class RateStorage(Storage):
    STORAGE_SCHEME = ["slovesa"]  # noqa: RUF012

    def __init__(self, uri: str, connection: Connection) -> None:
        super().__init__(uri)
        self._connection = connection

    @property
    def base_exceptions(self) -> type[Exception]:
        return Problem

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        return int(self._connection.run("count", [key], expiry, amount))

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
