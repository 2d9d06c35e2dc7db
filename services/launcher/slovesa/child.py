"""A process that `serve` starts, watches and stops."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence

from slovesa_common.errors import StartupError

_STOP_SECONDS = 15
# A child that dies this often in a minute will not be mended by another start.
_MAX_DEATHS = 5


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
        self._deaths: list[float] = []
        self._process = self._start()

    def _start(self) -> subprocess.Popen[bytes]:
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

    def restart(self) -> None:
        now = time.monotonic()
        self._deaths = [*(death for death in self._deaths if now - death < 60), now]
        if len(self._deaths) > _MAX_DEATHS:
            raise StartupError(f"{self.name} keeps stopping. Its own message is above.")
        self.stop()
        time.sleep(0.2)  # for its orphans to let go of the port
        self._process = self._start()

    def stop(self) -> None:
        self._process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_STOP_SECONDS)
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.communicate()
