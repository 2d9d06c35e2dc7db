"""Listed games that wait for players, newest first. Each partition keeps its own list, sorted as text."""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from slovesa_common.problems import Problem
from slovesa_game.games import keys
from slovesa_game.games.stored import codec as format
from slovesa_game.games.stored.codec import Table
from slovesa_game.kinds import KINDS
from slovesa_game.redis.connection import Connection
from slovesa_game.rules.game import WAITING

_TIME_DIGITS = 13
PLACE = rf"^([0-9]{{{_TIME_DIGITS}}}[0-9a-f]{{32}})?$"
# Bounds the work of one page among games that have expired.
_MAX_ROUNDS = 10


def lobby_place(table: Table) -> str:
    """A game's member in the list, which is also the cursor for what comes after it."""
    return f"{table.created_at:0{_TIME_DIGITS}}{table.id}"


class Lobby:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def page(self, kind: str | None, limit: int, cursor: str | None) -> tuple[list[Table], str | None]:
        places = self._newest_first(kind, cursor, at_a_time=limit // 16 + 2)
        tables: list[Table] = []
        for _ in range(_MAX_ROUNDS):
            batch = list(islice(places, limit - len(tables)))
            if not batch:
                break
            tables += self._waiting(batch)
            cursor = batch[-1]
        return tables, cursor if next(places, None) else None

    def prune(self) -> None:
        """Drop the oldest places whose games have expired, for no reader may ever page that far."""
        with self._connection.use() as client:
            pipeline = client.pipeline(transaction=False)
            for partition in keys.PARTITIONS:
                pipeline.zrange(keys.lobby(partition), 0, 9)
            oldest = [place.decode() for part in pipeline.execute() for place in part]
        self._waiting(oldest)

    def _newest_first(self, kind: str | None, cursor: str | None, at_a_time: int) -> Iterator[str]:
        def rest(name: str, chunk: list[bytes]) -> Iterator[str]:
            while True:
                yield from (place.decode() for place in chunk)
                if len(chunk) < at_a_time:
                    return
                with self._connection.use() as client:
                    chunk = client.zrevrangebylex(name, b"(" + chunk[-1], "-", 0, at_a_time)

        names = [keys.lobby(partition, kind) for partition in keys.PARTITIONS]
        with self._connection.use() as client:
            pipeline = client.pipeline(transaction=False)
            for name in names:
                pipeline.zrevrangebylex(name, f"({cursor}" if cursor else "+", "-", 0, at_a_time)
            return heapq.merge(*map(rest, names, pipeline.execute()), reverse=True)

    def _waiting(self, places: Sequence[str]) -> list[Table]:
        """The games at these places. One that has expired loses its place."""
        with self._connection.use() as client:
            pipeline = client.pipeline(transaction=False)
            for place in places:
                pipeline.get(keys.game(place[_TIME_DIGITS:]))
            snapshots = pipeline.execute()
            for place, snapshot in zip(places, snapshots, strict=True):
                if snapshot is None:
                    for kind in (None, *KINDS):
                        pipeline.zrem(keys.lobby(keys.partition_of(place[_TIME_DIGITS:]), kind), place)
            pipeline.execute()
        tables = []
        for snapshot in filter(None, snapshots):
            with suppress(Problem):  # a newer format
                tables.append(format.load_table(snapshot))
        return [table for table in tables if table.game.status == WAITING]
