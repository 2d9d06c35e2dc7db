"""A process that `serve` starts, watches and stops."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence

from slovesa_common.errors import StartupError

_STOP_SECONDS = 15
# The pause before a restart doubles with each death, until the child has lived for a minute.
_FIRST_PAUSE_SECONDS = 0.2  # so that its own children can release the port
_LONGEST_PAUSE_SECONDS = 10
_STEADY_SECONDS = 60


class Child:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        is_ready: Callable[[], bool] = lambda: True,
    ) -> None:
        self.name = name
        self._command = command
        self._environment = os.environ | dict(environment or {})
        self._is_ready = is_ready
        self._pause = 0.0
        self._restart_at: float | None = None
        self._process = self._start()

    def _start(self) -> subprocess.Popen[bytes]:
        self._started = time.monotonic()
        # In a session of its own, Ctrl-C does not reach it: `serve` stops its children in order.
        return subprocess.Popen(
            self._command, stdin=subprocess.PIPE, env=self._environment, start_new_session=True
        )

    def wait_until_ready(self) -> None:
        while not self._is_ready():
            if self.has_died():
                raise StartupError(f"{self.name} could not start. Its own message is above.")
            time.sleep(0.05)

    def has_died(self) -> bool:
        return self._process.poll() is not None

    def keep_running(self) -> None:
        """Start it again if it has died and its pause is over. This never waits."""
        now = time.monotonic()
        if self._restart_at is None and self.has_died():
            self.stop()
            doubled = 2 * self._pause if now - self._started < _STEADY_SECONDS else 0
            self._pause = min(max(doubled, _FIRST_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS)
            self._restart_at = now + self._pause
            with contextlib.suppress(OSError):  # the terminal may be gone
                print(f"{self.name} stopped; starting it again in {self._pause:g} s.", file=sys.stderr)
        elif self._restart_at is not None and now >= self._restart_at:
            self._process, self._restart_at = self._start(), None

    def stop(self) -> None:
        if self._restart_at is not None:
            return  # it is stopped, and its process id may be another's by now
        self._process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_STOP_SECONDS)
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.communicate()
