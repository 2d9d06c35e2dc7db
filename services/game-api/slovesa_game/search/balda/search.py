"""Balda's hints and bots."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from slovesa_game.rules.balda import Balda
from slovesa_game.rules.board import Board, Cell, Tile
from slovesa_game.rules.budget import OutOfSteps
from slovesa_game.rules.moves import PASS, PLAY, Move, Play, Position, Word
from slovesa_game.search.balda.index import shelve_by_opening
from slovesa_game.search.balda.walk import Path, walk
from slovesa_game.search.base import Hint, Hints, Search
from slovesa_game.search.levels import LEVELS
from slovesa_game.search.pacing import paced

# A word, the number of the new cell and its letter.
Find = tuple[str, int, str]


class BaldaSearch(Search[Balda]):
    def hints(self, position: Position, limit: int) -> Hints:
        paths, complete = self._all(position)
        best = sorted(paths, key=lambda find: (-len(find[0]), find))[:limit]
        hints = (_hint(position.board, find, paths[find]) for find in paced(best, self.budget.give_way, 100))
        return Hints(tuple(hints), len(paths), complete)

    def has_play(self, position: Position) -> bool:
        with suppress(OutOfSteps):
            return any(self._finds(position))
        return True

    def choose(self, position: Position, level: str, random: Random) -> Move:
        bot = LEVELS[level]
        paths, _ = self._all(position)
        if not paths:
            return Move(PASS)
        seen = [find for find in paths if bot.knows(find[0], self.words) and bot.notices(find[0], random)]
        find = max(seen, key=lambda find: len(find[0])) if seen else next(iter(paths))
        return _hint(position.board, find, paths[find]).move

    def _all(self, position: Position) -> tuple[dict[Find, Path], bool]:
        paths: dict[Find, Path] = {}
        try:
            paths.update(self._finds(position))
        except OutOfSteps:
            return paths, False
        return paths, True

    def _finds(self, position: Position) -> Iterator[tuple[Find, Path]]:
        used, banned = set(position.used_words), self.words.banned
        for index in self.words.indexes(shelve_by_opening, self.budget.give_way):
            for path, gap, words in walk(position.board, self.variant.steps, index, self.budget):
                if len(path) >= self.variant.min_word_length:
                    for word in words:
                        if word not in used and word not in banned:
                            yield (word, path[gap], word[gap]), path


def _hint(board: Board, find: Find, path: Path) -> Hint:
    word, new, letter = find
    cols = len(board[0])
    cells = tuple(Cell(*divmod(cell, cols)) for cell in path)
    move = Move(PLAY, (Tile(*divmod(new, cols), letter),), word=word, path=cells)
    return Hint(move, Play((Word(word, len(word), cells),)))
