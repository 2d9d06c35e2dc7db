"""Judging what is not stored: a move, a position, a whole record."""

from typing import NamedTuple

from slovesa_game.games.worlds import Worlds
from slovesa_game.rules import lifecycle, records
from slovesa_game.rules.game import Ruleset
from slovesa_game.rules.moves import Move, Play, Position
from slovesa_game.rules.records import Record, Replay
from slovesa_game.rules.violations import Impossible, Violation
from slovesa_game.search.base import Hints


class Verdict(NamedTuple):
    play: Play
    violation: Violation | None = None


class Referee:
    """Each answer comes with the version of the dictionary that it rests on."""

    def __init__(self, worlds: Worlds) -> None:
        self._worlds = worlds

    def judge(self, rules: Ruleset, position: Position, move: Move) -> tuple[Verdict, str]:
        world = self._worlds.world(rules)
        try:
            verdict = Verdict(
                lifecycle.preview(rules.variant, position, move, world.vocabulary, world.budget)
            )
        except Violation as violation:
            verdict = Verdict(Play(), violation)
        return verdict, world.vocabulary.version

    def hints(self, rules: Ruleset, position: Position, limit: int) -> tuple[Hints, str]:
        with self._worlds.for_search(rules) as world:
            search = world.vocabulary.search()
            if rules.variant.has_racks and position.rack is None:
                raise Impossible("position.rack", "required")
            return search.hints(position, limit), world.vocabulary.version

    def replay(self, record: Record) -> tuple[Replay, str]:
        with self._worlds.for_search(record.rules) as world:
            return records.replay(record, world), world.vocabulary.version
