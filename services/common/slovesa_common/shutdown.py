"""Word that the process is stopping, for requests that would otherwise stay open."""

from collections.abc import Callable

_callbacks: list[Callable[[], None]] = []


def on_shutdown(callback: Callable[[], None]) -> None:
    _callbacks.append(callback)


def announce_shutdown() -> None:
    for callback in _callbacks:
        callback()
