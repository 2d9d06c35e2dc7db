"""Trying again after losing a compare-and-set."""

import random
import time
from collections.abc import Iterator

_ATTEMPTS, _WITHOUT_PAUSE = 32, 2
_LONGEST_PAUSE_MS = 100


def attempts() -> Iterator[None]:
    """For a loop of read, decide, compare and set. One that uses them all raises StoreUnavailable.

    The pauses are random and grow, or else the same rivals would meet again each time.
    """
    for losses in range(_ATTEMPTS):
        if losses >= _WITHOUT_PAUSE:
            time.sleep(random.uniform(0, min(2**losses, _LONGEST_PAUSE_MS)) / 1000)
        yield
