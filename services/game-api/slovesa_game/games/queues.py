"""The games that wait for a worker: a bot's turn, or a clock that has run out."""

from slovesa_game.games import keys
from slovesa_game.games.heartbeat import BEAT_SECONDS
from slovesa_game.redis.connection import Connection
from slovesa_game.rules.game import Game

LEASE_MS = 3000
_PUT_OFF_MS = 30_000
_PER_PARTITION = 4


def due_at(game: Game, now: int) -> int | None:
    if game.bot_to_move:
        return now
    # A timeout needs a heartbeat later than the deadline, so wait for one.
    return game.deadline and game.deadline + round(BEAT_SECONDS * 1200)


class DueGames:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def overdue(self) -> list[tuple[str, float]]:
        """The longest waiting games of each partition, oldest first, with the seconds waited."""
        with self._connection.use() as client:
            seconds, microseconds = client.time()
            now = seconds * 1000 + microseconds // 1000
            pipeline = client.pipeline(transaction=False)
            for partition in keys.PARTITIONS:
                pipeline.zrangebyscore(keys.due(partition), "-inf", now, 0, _PER_PARTITION, withscores=True)
            found = sorted((at, name.decode()) for part in pipeline.execute() for name, at in part)
        return [(game_id, (now - at) / 1000) for at, game_id in found]

    def lag(self) -> float:
        return next((seconds for _, seconds in self.overdue()), 0)

    def claim(self, game_id: str) -> bool:
        """Keep other workers off a due game for a while. It only saves work: compare-and-set keeps order."""
        wanted = [keys.due(keys.partition_of(game_id)), keys.game(game_id)]
        return bool(self._connection.run("claim", wanted, game_id, LEASE_MS))

    def put_off(self, game_id: str) -> None:
        """For a game whose turn fails for a reason of its own, which a quick retry will not mend."""
        with self._connection.use() as client:
            client.zadd(keys.due(keys.partition_of(game_id)), {game_id: _PUT_OFF_MS}, xx=True, incr=True)
