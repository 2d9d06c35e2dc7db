"""What a stored game can be asked without changing it: previews, hints, its record and its review."""

from slovesa_game.errors import GAME_NOT_FINISHED, HINTS_ARE_OFF, NO_RECORD
from slovesa_game.games import access
from slovesa_game.games.store import GameStore
from slovesa_game.games.stored.codec import Table
from slovesa_game.games.worlds import Worlds
from slovesa_game.referee.service import Referee, Verdict
from slovesa_game.rules import lifecycle, records
from slovesa_game.rules.events import Entry
from slovesa_game.rules.game import FINISHED
from slovesa_game.rules.moves import Move
from slovesa_game.rules.records import Record
from slovesa_game.search.base import Hints
from slovesa_game.search.review import Review, review


class Advice:
    """Like the referee's, each answer comes with a version of the dictionary."""

    def __init__(self, store: GameStore, worlds: Worlds, referee: Referee) -> None:
        self._store = store
        self._worlds = worlds
        self._referee = referee

    def preview(self, game_id: str, token: str | None, move: Move) -> tuple[Verdict, str]:
        table = self._store.read(game_id).table()
        seat = access.require_seat(table, token)
        lifecycle.require_playing(table.game, seat)
        return self._referee.judge(table.game.rules, table.game.position(seat), move)

    def hints(self, game_id: str, token: str | None, limit: int) -> tuple[Hints, str]:
        table = self._store.read(game_id).table()
        seat = access.require_seat(table, token)
        if not table.hints:
            raise HINTS_ARE_OFF()
        lifecycle.require_playing(table.game, seat)
        return self._referee.hints(table.game.rules, table.game.position(seat), limit)

    def record(self, game_id: str) -> tuple[Record, str]:
        table, entries = self._played_out(game_id)
        return records.write_down(table.game, entries), table.dictionary_version

    def review(self, game_id: str) -> tuple[Review, str]:
        table, entries = self._played_out(game_id)
        with self._worlds.for_search(table.game.rules) as world:
            turns = records.turns_taken(table.game, entries)
            return review(turns, world.vocabulary.search()), world.vocabulary.version

    def _played_out(self, game_id: str) -> tuple[Table, list[Entry]]:
        table, entries = self._store.history(game_id)
        if table.game.status != FINISHED:
            raise GAME_NOT_FINISHED()
        if table.game.result == lifecycle.CANCELLED:
            raise NO_RECORD()
        return table, entries
