"""Proof that players could move. A worker cannot see game-api die, so ready replicas say that they live."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, NoReturn

from slovesa_common.problems import Problem
from slovesa_game.games import keys
from slovesa_game.redis.connection import Connection

BEAT_SECONDS = 0.5
# A longer silence of all replicas is an outage.
_LONGEST_GAP_MS = 2000
# A replica that has just started or failed knows that one missed beat was no accident.
_LONGEST_GAP_AFTER_FAILURE_MS = 700


class Pulse(NamedTuple):
    at: int
    # When the latest outage ended.
    resumed_at: int


class Heartbeat:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def keep(self, is_ready: Callable[[], bool]) -> NoReturn:
        longest_gap = _LONGEST_GAP_AFTER_FAILURE_MS
        while True:
            allowed, longest_gap = longest_gap, _LONGEST_GAP_AFTER_FAILURE_MS
            if is_ready():
                with suppress(Problem):
                    self._connection.run("beat", [keys.HEARTBEAT], allowed)
                    longest_gap = _LONGEST_GAP_MS
            time.sleep(BEAT_SECONDS)

    def pulse(self) -> Pulse:
        with self._connection.use() as client:
            return Pulse(*(int(each or 0) for each in client.hmget(keys.HEARTBEAT, Pulse._fields)))
