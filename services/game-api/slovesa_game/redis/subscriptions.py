"""Waking those who wait for a game to change, through one subscription for the whole process.

A bell only says "look again". Events are read from the list, so a missed ring costs delay and never an event.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from slovesa_common.problems import Problem
from slovesa_game.redis.connection import Connection

# How long a new channel may wait to be subscribed.
_LISTEN_SECONDS = 0.025
# A channel outlives its last waiter for a while, since a long poll soon comes back.
_SWEEP_SECONDS = 10


class Bells:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._waiting: dict[str, set[threading.Event]] = {}
        self._to_subscribe: set[str] = set()
        self._listener: threading.Thread | None = None

    @contextmanager
    def bell(self, channel: str) -> Iterator[threading.Event]:
        """Set at each message, and whenever the channel is subscribed, for one may have been missed."""
        bell = threading.Event()
        if channel not in self._waiting:
            self._to_subscribe.add(channel)
        self._waiting.setdefault(channel, set()).add(bell)
        try:
            if self._listener is None:
                self._listener = threading.Thread(target=self._listen_for_ever, daemon=True)
                self._listener.start()
            yield bell
        finally:
            self._waiting[channel].discard(bell)

    def ring_all(self) -> None:
        for channel in list(self._waiting):
            self._ring(channel)

    def _ring(self, channel: str) -> None:
        for bell in list(self._waiting.get(channel, ())):
            bell.set()

    def _listen_for_ever(self) -> NoReturn:
        while True:
            with suppress(Problem):
                self._listen()
            time.sleep(0.25)

    def _listen(self) -> NoReturn:
        """Only this greenlet touches the subscription."""
        with self._connection.subscription() as subscription:
            self._to_subscribe = set(self._waiting)
            swept = time.monotonic()
            while True:
                if self._to_subscribe:
                    channels, self._to_subscribe = self._to_subscribe, set()
                    subscription.subscribe(*channels)
                if not subscription.subscribed:
                    time.sleep(_LISTEN_SECONDS)
                elif message := subscription.get_message(timeout=_LISTEN_SECONDS):
                    self._ring(message["channel"].decode())
                if time.monotonic() - swept > _SWEEP_SECONDS:
                    swept = time.monotonic()
                    if unwanted := self._drop_unwanted():
                        subscription.unsubscribe(*unwanted)

    def _drop_unwanted(self) -> list[str]:
        unwanted = [channel for channel, bells in self._waiting.items() if not bells]
        for channel in unwanted:
            del self._waiting[channel]
        self._to_subscribe.difference_update(unwanted)
        return unwanted
