"""Dealing and checking games that are kept elsewhere, and looking back at our own."""

import secrets
from typing import NamedTuple

from slovesa_game.errors import GameNotFinished, NoRecord
from slovesa_game.games.advice import require_rack
from slovesa_game.games.store import GameStore, History
from slovesa_game.games.worlds import WorldFactory, bots_move
from slovesa_game.rules import deals, lifecycle, records
from slovesa_game.rules.game import FINISHED, Ruleset
from slovesa_game.rules.moves import Position
from slovesa_game.rules.records import Record, Replay
from slovesa_game.search.base import Hint
from slovesa_game.search.review import Review, review


class Export(NamedTuple):
    record: Record
    dictionary_version: str


class Referee:
    """It stores nothing. An answer comes with the version of the dictionary that it rests on."""

    def __init__(self, worlds: WorldFactory) -> None:
        self._worlds = worlds

    def deal(self, rules: Ruleset, seats: int, seed: int | None = None) -> deals.Deal:
        return deals.deal(
            rules, seats, secrets.randbits(256) if seed is None else seed, self._worlds.world(rules)
        )

    def replay(self, record: Record) -> tuple[Replay, str]:
        with self._worlds.for_search(record.rules) as world:
            return records.replay(record, world), world.vocabulary.version

    def bot_move(self, rules: Ruleset, position: Position, bot: str, seed: int | None = None) -> Hint:
        with self._worlds.for_search(rules, seed) as world:
            require_rack(rules, position)
            move = bots_move(position, bot, world, "bot")
            # The search may have spent its budget.
            return Hint(move, rules.variant.judge(position, move, self._worlds.world(rules).budget))


class Archive:
    def __init__(self, store: GameStore, worlds: WorldFactory) -> None:
        self._store = store
        self._worlds = worlds

    def export(self, game_id: str) -> Export:
        history = self._played_out(game_id)
        return Export(
            records.write_down(history.stored.game, history.entries), history.stored.dictionary_version
        )

    def review(self, game_id: str) -> tuple[Review, str]:
        history = self._played_out(game_id)
        with self._worlds.for_search(history.stored.game.rules) as world:
            turns = records.turns_taken(history.stored.game, history.entries)
            return review(turns, world.vocabulary.search()), world.vocabulary.version

    def _played_out(self, game_id: str) -> History:
        history = self._store.history(game_id)
        if history.stored.game.status != FINISHED:
            raise GameNotFinished
        if history.stored.game.result == lifecycle.CANCELLED:
            raise NoRecord
        return history
