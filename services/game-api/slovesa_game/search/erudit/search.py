"""Erudit's hints and bots."""

from contextlib import suppress
from random import Random

from slovesa_game.rules.budget import OutOfSteps
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.moves import PLAY, Move, Position
from slovesa_game.search.base import Hint, Hints, Search
from slovesa_game.search.erudit.bots import best_noticed, best_planned
from slovesa_game.search.erudit.buy_back import as_move, beginnings
from slovesa_game.search.erudit.plays import Draft, Finder, ScoredWord
from slovesa_game.search.erudit.shortlist import Shortlist
from slovesa_game.search.erudit.turns import drafts
from slovesa_game.search.levels import LEVELS
from slovesa_game.search.pacing import paced

# Narrow, so that one budget lasts for the review of a long game.
_HINT_WIDTH = 1


class EruditSearch(Search[Erudit]):
    def hints(self, position: Position, limit: int) -> Hints:
        finder = Finder(self.variant, self.words, position, self.budget)
        best, total, complete = Shortlist[ScoredWord](limit), 0, False
        start, whole_turn = Draft(position.rack or ""), None
        with suppress(OutOfSteps):
            for scorer in finder.scorers(start):
                total += finder.count(scorer.slot, start)
                finder.offer(scorer, start, best)
            whole_turn = self._whole_turn(finder)
            complete = True
        finds = paced(best.best(), self.budget.give_way, 12)
        hints = [self._hint(position, Move(PLAY, find.scorer.tiles(find.word))) for find in finds]
        if whole_turn and all(whole_turn.play.score > hint.play.score for hint in hints[:1]):
            hints.insert(0, whole_turn)
        return Hints(tuple(hints[:limit]), total, complete)

    def choose(self, position: Position, level: str, random: Random) -> Move:
        bot, finder = LEVELS[level], Finder(self.variant, self.words, position, self.budget)
        return best_planned(finder) if bot.plans else best_noticed(finder, bot, self.words, random)

    def _whole_turn(self, finder: Finder) -> Hint | None:
        """The best turn found with several lines or a buy-back, where the rules allow either."""
        position = finder.position
        if self.variant.one_line and not beginnings(self.variant, position)[-1].swaps:
            return None
        best = max(drafts(finder, _HINT_WIDTH), key=lambda draft: draft.score, default=None)
        return self._hint(position, as_move(best, position)) if best else None

    def _hint(self, position: Position, move: Move) -> Hint:
        return Hint(move, self.variant.judge(position, move, self.budget))
