"""Balda's hints and bots."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from slovesa_game.rules.balda import Balda
from slovesa_game.rules.budget import OutOfSteps
from slovesa_game.rules.moves import PASS, Move, Play, Position, Word
from slovesa_game.search.balda.lookahead import CANDIDATES, safest
from slovesa_game.search.balda.plays import Find, as_move, plays
from slovesa_game.search.base import Hint, Hints, Search
from slovesa_game.search.levels import LEVELS
from slovesa_game.search.pacing import paced
from slovesa_game.search.shortlist import Shortlist


class BaldaSearch(Search[Balda]):
    def hints(self, position: Position, limit: int) -> Hints:
        longest, total, complete = Shortlist[Find](limit), 0, False
        with suppress(OutOfSteps):
            for find in self._plays(position):
                total += 1
                if len(find[0]) >= longest.floor:
                    longest.offer(len(find[0]), find, find)
            complete = True
        moves = (as_move(find, position.board) for find in paced(longest.best(), self.budget.give_way, 100))
        hints = tuple(Hint(move, Play((Word(move.word, len(move.word), move.path),))) for move in moves)
        return Hints(hints, total, complete)

    def has_play(self, position: Position) -> bool:
        with suppress(OutOfSteps):
            return any(self._plays(position))
        return True

    def choose(self, position: Position, level: str, random: Random) -> Move:
        bot = LEVELS[level]
        noticed, commonest = Shortlist[Find](CANDIDATES), Shortlist[Find](1)
        with suppress(OutOfSteps):
            for find in self._plays(position):
                word = find[0]
                self.budget.spend(2)
                if len(word) >= noticed.floor and bot.notices(word, random) and bot.knows([word], self.words):
                    noticed.offer(len(word), (random.random(), find), find)
                elif (commonness := -self.words.rank(word)) >= commonest.floor:
                    commonest.offer(commonness, find, find)
        # A pass costs a point, so one who sees nothing at first looks on until some word turns up.
        finds = noticed.best() or commonest.best()
        if not finds:
            return Move(PASS)
        return as_move(safest(finds, position, self._plays) if bot.plans else finds[0], position.board)

    def _plays(self, position: Position) -> Iterator[Find]:
        return plays(self.variant, self.words, position, self.budget)
