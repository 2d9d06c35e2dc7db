"""A bound on the work of a search."""

from collections.abc import Callable

# A step is about a microsecond of work.
STEPS = 1_000_000
_STEPS_BETWEEN_PAUSES = 1_000


class OutOfSteps(Exception):
    pass


class Budget:
    """Counts steps, not time, so that an answer is the same on any machine.

    About every millisecond it calls `give_way`, so that a search does not freeze the process around it.
    """

    def __init__(self, steps: int = STEPS, give_way: Callable[[], None] = lambda: None) -> None:
        self.left = steps
        self.give_way = give_way
        self._next_pause = max(steps - _STEPS_BETWEEN_PAUSES, 0)

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < self._next_pause:
            if self.left < 0:
                raise OutOfSteps
            self._next_pause = max(self.left - _STEPS_BETWEEN_PAUSES, 0)
            self.give_way()
