"""The loop of `slovesa worker`. Any number may run, and any may be killed at any moment."""

import logging
import threading
import time
from collections.abc import Iterable
from contextlib import suppress

from slovesa_common.problems import Problem
from slovesa_game.errors import LEXICON_UNAVAILABLE, STORE_UNAVAILABLE
from slovesa_game.games import keys
from slovesa_game.games.due_turns import DueTurns
from slovesa_game.games.lists import Lobby
from slovesa_game.games.queues import DueGames
from slovesa_game.redis.connection import Connection

TICK_SECONDS = 0.5
_PRUNE_SECONDS = 60

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, connection: Connection, due: DueGames, turns: DueTurns, lobby: Lobby) -> None:
        self._connection = connection
        self._due = due
        self._turns = turns
        self._lobby = lobby
        self._pruned_at = -float("inf")

    def run(self, stop: threading.Event) -> None:
        log.info("worker started")
        while not stop.is_set():
            with suppress(Problem):  # Redis is away, and the connection has said so
                self._work(stop)
            time.sleep(0 if stop.is_set() else TICK_SECONDS)

    def _work(self, stop: threading.Event) -> None:
        """Bots answer at once, by a message. The tick finds clocks, and whatever no message told of."""
        with self._connection.subscription() as bots:
            bots.subscribe(keys.BOTS_CHANNEL)
            while not stop.is_set():
                overdue = [game_id for game_id, _ in self._due.overdue()]
                self._take(overdue, stop)
                if time.monotonic() - self._pruned_at > _PRUNE_SECONDS:
                    self._pruned_at = time.monotonic()
                    self._lobby.prune()
                next_tick = time.monotonic() + (0.01 if overdue else TICK_SECONDS)
                while (left := next_tick - time.monotonic()) > 0:
                    if message := bots.get_message(ignore_subscribe_messages=True, timeout=left):
                        self._take([message["data"].decode()], stop)

    def _take(self, game_ids: Iterable[str], stop: threading.Event) -> None:
        for game_id in game_ids:
            if not stop.is_set() and self._due.claim(game_id):
                # A game that fails falls due again when its claim runs out; the others go on meanwhile.
                try:
                    self._turns.take(game_id)
                except Problem as problem:
                    log.warning("turn put off: %s", problem.error.code, extra={"fields": {"game": game_id}})
                    if problem.error not in (LEXICON_UNAVAILABLE, STORE_UNAVAILABLE):
                        self._due.put_off(game_id)
                except Exception:
                    log.exception("turn failed", extra={"fields": {"game": game_id}})
                    self._due.put_off(game_id)
