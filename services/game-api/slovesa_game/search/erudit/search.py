"""Erudit's hints and bots."""

from random import Random

from slovesa_game.rules.budget import OutOfSteps
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import RACK_SIZE
from slovesa_game.rules.moves import PASS, PLAY, Move, Position
from slovesa_game.search.base import Hint, Hints, Search
from slovesa_game.search.erudit.scoring import Scale
from slovesa_game.search.erudit.slots import SlotFinder
from slovesa_game.search.pacing import paced


class EruditSearch(Search[Erudit]):
    needs_rack = True

    def hints(self, position: Position, limit: int) -> Hints:
        rack, found, complete = position.rack or "", [], True
        finder = SlotFinder(self.variant, self.words, position.used_words, self.budget)
        try:
            for slot in finder.slots(
                position.board, rack, () if self.variant.star_scores else position.stars
            ):
                scale = Scale(self.variant, slot, self.variant.bonus if slot.gaps == RACK_SIZE else 0)
                found += [(scale.score(word, rack), word, scale) for word in finder.words(slot)]
        except OutOfSteps:
            complete = False
        found.sort(key=lambda each: -each[0])
        moves = [Move(PLAY, scale.tiles(word, rack)) for _, word, scale in found[:limit]]
        judged = (
            Hint(move, self.variant.judge(position, move, self.budget))
            for move in paced(moves, self.budget.give_way, 16)
        )
        return Hints(tuple(judged), len(found), complete)

    def choose(self, position: Position, level: str, random: Random) -> Move:
        hints = self.hints(position, 1).hints
        return hints[0].move if hints else Move(PASS)
