"""What a web worker calls as it begins to take requests, and as it stops."""

from collections.abc import Callable

on_start: list[Callable[[], None]] = []
on_stop: list[Callable[[], None]] = []
