"""Reading a game, and changing it by compare-and-set."""

from typing import NamedTuple

from slovesa_game.errors import GAME_NOT_FOUND
from slovesa_game.games import keys
from slovesa_game.games.lists import lobby_place
from slovesa_game.games.queues import due_at
from slovesa_game.games.stored import codec as format
from slovesa_game.games.stored.codec import Receipt, Table
from slovesa_game.metrics import MOVES
from slovesa_game.redis.connection import Connection
from slovesa_game.rules.events import Entry
from slovesa_game.rules.game import WAITING

RECEIPT_HOURS = 25


class Reading(NamedTuple):
    now: int
    snapshot: bytes | None
    receipt: Receipt | None

    def table(self) -> Table:
        return _table(self.snapshot)


class GameStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def read(self, game_id: str, receipt_name: str | None = None) -> Reading:
        wanted = [keys.game(_checked(game_id))]
        if receipt_name:
            wanted.append(keys.receipt(game_id, receipt_name))
        now, snapshot, receipt = self._connection.run("read", wanted)
        return Reading(now, snapshot, format.load_receipt(receipt) if receipt else None)

    def history(self, game_id: str, after: int = 0, limit: int | None = None) -> tuple[Table, list[Entry]]:
        """The game as it stands, and its entries after a version."""
        wanted = [keys.game(_checked(game_id)), keys.events(game_id)]
        snapshot, entries = self._connection.run("history", wanted, after, after + limit - 1 if limit else -1)
        return _table(snapshot), [format.load_entry(each) for each in entries]

    def commit(
        self, table: Table, entry: Entry, receipt_name: str | None = None, receipt: Receipt | None = None
    ) -> bool:
        """Store the game's next version, unless another change came first or the receipt is already there."""
        game, partition = table.game, keys.partition_of(table.id)
        touched = [
            keys.game(table.id),
            keys.events(table.id),
            keys.receipt(table.id, receipt_name),
            keys.due(partition),
            keys.lobby(partition),
            keys.lobby(partition, game.variant.kind),
        ]
        stored = self._connection.run(
            "commit",
            touched,
            table.id,
            game.version,
            format.dump(table),
            format.dump_entry(entry),
            game.expires_at or "",
            format.dump(receipt) if receipt_name else "",
            RECEIPT_HOURS * 3_600_000,
            due_at(game, entry.event.at) or "",
            lobby_place(table) if table.listed else "",
            "yes" if game.status == WAITING else "",
            keys.channel(table.id),
            keys.BOTS_CHANNEL if game.bot_to_move else "",
        )
        if stored and entry.move:
            MOVES.labels(game.variant.kind, entry.event.type).inc()
        return bool(stored)


def _checked(game_id: str) -> str:
    if not keys.is_game_id(game_id):
        raise GAME_NOT_FOUND()
    return game_id


def _table(snapshot: bytes | None) -> Table:
    if snapshot is None:
        raise GAME_NOT_FOUND()
    return format.load_table(snapshot)
