"""Letting each address work on only a few requests at once, so that none can crowd out the others."""

from dataclasses import dataclass

from gevent.lock import Semaphore

from slovesa_game.errors import RateLimited

_QUEUE_SECONDS = 10


@dataclass(slots=True)
class _Share:
    slots: Semaphore
    requests: int = 0


class Shares:
    """An address's further requests wait for its own earlier ones."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._shares: dict[str, _Share] = {}

    def enter(self, address: str) -> None:
        if (share := self._shares.get(address)) is None:
            share = self._shares[address] = _Share(Semaphore(self._at_once))
        share.requests += 1
        if not share.slots.acquire(timeout=_QUEUE_SECONDS):
            self._forget(address)
            raise RateLimited

    def leave(self, address: str) -> None:
        self._shares[address].slots.release()
        self._forget(address)

    def _forget(self, address: str) -> None:
        self._shares[address].requests -= 1
        if not self._shares[address].requests:
            del self._shares[address]
