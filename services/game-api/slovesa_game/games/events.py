"""Following a game: a long poll, or a stream."""

import random
import threading
import time
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import contextmanager

from slovesa_common.problems import Problem
from slovesa_game.errors import STORE_UNAVAILABLE, TOO_MANY_STREAMS
from slovesa_game.games import keys
from slovesa_game.games.store import GameStore
from slovesa_game.metrics import OPEN_STREAMS
from slovesa_game.redis.subscriptions import Bells
from slovesa_game.rules.events import Event
from slovesa_game.rules.game import FINISHED

QUIET_SECONDS = 15
MAX_STREAMS_A_CLIENT = 1000
_PAGE = 100
# In case a ring was lost. Spread out, so that streams which opened together do not all read together.
_UNPROMPTED_READ_SECONDS = (15, 75)


class Following:
    """`client` is who a stream counts against, or None when such limits are lifted."""

    def __init__(self, store: GameStore, bells: Bells, max_streams: int) -> None:
        self._store = store
        self._bells = bells
        self._room = max_streams
        self._open: Counter[str | None] = Counter()
        self._is_stopping = False

    def stop(self) -> None:
        """End every wait, so that clients go to another replica."""
        self._is_stopping = True
        self._bells.ring_all()

    def poll(self, game_id: str, after: int, limit: int, wait: float, client: str | None) -> list[Event]:
        end = time.monotonic() + wait
        events, is_over = self._read(game_id, after, limit)
        if events or is_over or not wait:
            return events
        with self._bell(game_id, client) as bell:
            while True:
                bell.clear()
                events, is_over = self._read(game_id, after, limit)
                if events or is_over or self._is_stopping or time.monotonic() >= end:
                    return events
                bell.wait(min(end - time.monotonic(), QUIET_SECONDS))

    def stream(self, game_id: str, after: int, client: str | None) -> Generator[list[Event], None, None]:
        """Events as they come, with an empty list at the start and after each quiet spell.

        Past a game's last event it gives nothing at all.
        """
        events, is_over = self._read(game_id, after, 1)
        if is_over and not events:
            return
        with self._bell(game_id, client) as bell:
            quiet_until = read_again_at = 0.0
            while not self._is_stopping:
                if time.monotonic() >= quiet_until:
                    quiet_until = time.monotonic() + QUIET_SECONDS
                    yield []
                if bell.is_set() or time.monotonic() >= read_again_at:
                    bell.clear()
                    events, is_over, pause = self._read_for_stream(game_id, after)
                    read_again_at = time.monotonic() + pause
                    if events:
                        after = events[-1].version
                        yield events
                    if is_over:
                        return
                if not self._is_stopping:
                    bell.wait(min(quiet_until, read_again_at) - time.monotonic())

    def _read_for_stream(self, game_id: str, after: int) -> tuple[list[Event], bool, float]:
        """The events, whether the stream ends, and the seconds until it reads again with no ring."""
        try:
            events, is_over = self._read(game_id, after, _PAGE)
        except Problem as problem:
            # While the store is away it stays open: a browser would not come back after a reconnect's 503.
            return [], problem.error != STORE_UNAVAILABLE, 1
        return events, is_over, 0 if len(events) == _PAGE else random.uniform(*_UNPROMPTED_READ_SECONDS)

    def _read(self, game_id: str, after: int, limit: int) -> tuple[list[Event], bool]:
        """The events, and whether there will never be more."""
        table, entries = self._store.history(game_id, after, limit)
        is_over = table.game.status == FINISHED and after + len(entries) >= table.game.version
        return [entry.event for entry in entries], is_over

    @contextmanager
    def _bell(self, game_id: str, client: str | None) -> Iterator[threading.Event]:
        if not self._room or (client and self._open[client] >= MAX_STREAMS_A_CLIENT):
            raise TOO_MANY_STREAMS()
        self._room -= 1
        self._open[client] += 1
        try:
            with OPEN_STREAMS.track_inprogress(), self._bells.bell(keys.channel(game_id)) as bell:
                yield bell
        finally:
            self._room += 1
            self._open[client] -= 1
            if not self._open[client]:
                del self._open[client]
