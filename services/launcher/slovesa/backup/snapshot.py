"""Reading a live Redis as it stands at one moment.

Every key is copied while Redis reports the keys that change. Those are copied again, and the last few
are copied while writes are paused.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from redis import RedisError

from slovesa.backup.archive import Record
from slovesa_common.errors import StartupError

BATCH = 200
# Under game-api's timeout, so that no request fails even if this process dies during the pause.
_MAX_PAUSE_MS = 1500
_MAX_KEYS_IN_PAUSE = 2000
_MAX_ROUNDS = 20


def primaries(client: Any) -> list[Any]:
    if hasattr(client, "get_primaries"):  # a Cluster
        return [client.get_redis_connection(node) for node in client.get_primaries()]
    return [client]


def snapshot(client: Any) -> Iterator[Record]:
    nodes = [_TrackedNode(each) for each in primaries(client)]
    for node in nodes:
        yield from node.copy(node.client.scan_iter(count=BATCH))
    for _ in range(_MAX_ROUNDS):
        copied = 0
        for node in nodes:
            changed = node.take_changed()
            copied += len(changed)
            yield from node.copy(changed)
        if copied <= _MAX_KEYS_IN_PAUSE:
            yield from _copy_in_pause(nodes)
            return
    raise StartupError("Redis changes faster than it can be copied. Back it up at a quieter time.")


def _copy_in_pause(nodes: list["_TrackedNode"]) -> list[Record]:
    end = time.monotonic() + _MAX_PAUSE_MS / 1000
    try:
        for node in nodes:
            node.client.client_pause(_MAX_PAUSE_MS, all=False)
        records = [record for node in nodes for record in node.copy(node.take_changed())]
        if time.monotonic() > end:
            raise StartupError("Redis answered too slowly for the backup to be consistent. Try again.")
        return records
    finally:
        for node in nodes:
            with suppress(RedisError):
                node.client.client_unpause()


class _TrackedNode:
    def __init__(self, client: Any) -> None:
        self.client = client
        self._changed: set[bytes] = set()
        self._reports = client.connection_pool.get_connection()
        self._ask("CLIENT", "TRACKING", "ON", "BCAST", "REDIRECT", self._ask("CLIENT", "ID"))
        self._ask("SUBSCRIBE", "__redis__:invalidate")

    def copy(self, keys: Iterable[bytes]) -> Iterator[Record]:
        remaining = iter(keys)
        while batch := list(islice(remaining, BATCH)):
            pipeline = self.client.pipeline(transaction=False)
            for key in batch:
                pipeline.dump(key).pexpiretime(key)
            answers = pipeline.execute()
            for key, dump, expires_at in zip(batch, answers[::2], answers[1::2], strict=True):
                yield Record(key, dump or b"", max(expires_at, 0))
            self._collect()  # Redis drops a subscriber that lets too much pile up

    def take_changed(self) -> set[bytes]:
        self._collect()
        changed, self._changed = self._changed, set()
        return changed

    def _collect(self) -> None:
        message = self._ask("PING")  # its answer comes after every report so far
        while message[0] == b"message":
            if message[2] is None:
                raise StartupError("Redis was emptied during the backup.")
            self._changed.update(message[2])
            message = self._reports.read_response()

    def _ask(self, *command: object) -> Any:
        self._reports.send_command(*command)
        return self._reports.read_response()
