"""The stretches of a line that a rack can fill, each with the set of all its words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from slovesa_game.rules.board import EMPTY
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.erudit.box import STAR
from slovesa_game.search.erudit.index import CountedShelf
from slovesa_game.search.erudit.lines import Line

# Letters by their place in a line.
_Letters = list[tuple[int, str]]


class Slot(NamedTuple):
    """The cells of a line from `start` up to `end`, of which `gaps` are empty, and the words that fit."""

    line: Line
    start: int
    end: int
    gaps: int
    shelf: CountedShelf
    bits: int

    def words_made(self, word: str) -> list[str]:
        """The word itself and those across it."""
        across = (
            crossing.before + word[place - self.start] + crossing.after
            for place, crossing in self.line.crossings.items()
            if self.start <= place < self.end
        )
        return [word, *across]


class Fitter:
    """Fits one rack and one index to lines.

    A stretch with n gaps starts from the words that have a use for n of the rack's letters, less one for each
    star. Its old letters and its crossings then narrow that set.
    """

    def __init__(self, index: Mapping[int, CountedShelf], rack: str, budget: Budget) -> None:
        self._index = index
        self._size = len(rack)
        self._stars = rack.count(STAR)
        self._letters = rack.replace(STAR, "")
        self._budget = budget
        self._using: dict[int, list[int]] = {}
        self._unions: dict[tuple[int, int, str], int] = {}

    def slots(self, line: Line, anchors: Sequence[int]) -> Iterator[Slot]:
        """Every stretch holds an anchor, and is found from the first one that it holds."""
        letters, size = line.letters + EMPTY, self._size
        allowed = {place: self._playable(crossing.allowed) for place, crossing in line.crossings.items()}
        for previous, anchor in zip((-1, *anchors), anchors, strict=False):
            starts = [
                start
                for start in range(anchor, max(previous, anchor - size - 1), -1)
                if letters[start - 1] == EMPTY
            ]
            if not starts:
                continue
            old: _Letters = []
            crossed: _Letters = []
            gaps = 0
            for place in range(anchor, len(line.letters)):
                if letters[place] != EMPTY:
                    old.append((place, letters[place]))
                else:
                    gaps += 1
                    if gaps > size or allowed.get(place) == "":
                        break
                    if place in allowed:
                        crossed.append((place, allowed[place]))
                if letters[place + 1] == EMPTY:
                    yield from self._ending_at(line, starts, place + 1, old, crossed)

    def _ending_at(
        self, line: Line, starts: list[int], end: int, old: _Letters, crossed: _Letters
    ) -> list[Slot]:
        slots, steps = [], 1
        # A lone tile that makes words both ways is one play, which its row finds.
        fewest = 2 if crossed and line.down else 1
        shared = [letter for _, letter in old if letter in self._letters]
        for start in starts:
            length = end - start
            gaps = length - len(old)
            if gaps > self._size:
                break
            if gaps < fewest or not (shelf := self._index.get(length)):
                continue
            steps += shelf.weight
            using = self._using.get(length) or self._count_uses(shelf)
            needed = gaps - self._stars if gaps > self._stars else 0
            bits = using[needed]
            for place, letter in old:
                bits &= shelf.at[place - start][letter]
            for place, letters in crossed:
                if bits:
                    bits &= self._unions.get((length, place - start, letters)) or self._unite(
                        shelf, place - start, letters
                    )
            if bits and shared and needed:
                bits &= _besides(shared, using[needed:], shelf, self._letters)
            if bits:
                slots.append(Slot(line, start, end, gaps, shelf, bits))
        self._budget.spend(2 * steps)
        return slots

    def _playable(self, allowed: str) -> str:
        return allowed if self._stars else "".join([each for each in self._letters if each in allowed])

    def _count_uses(self, shelf: CountedShelf) -> list[int]:
        self._budget.spend(2 * len(self._letters) * shelf.weight)
        using = self._using[len(shelf.at)] = shelf.using(self._letters)
        return using

    def _unite(self, shelf: CountedShelf, place: int, letters: str) -> int:
        column, union = shelf.at[place], 0
        for letter in letters:
            union |= column[letter]
        self._unions[len(shelf.at), place, letters] = union
        return union


def _besides(shared: list[str], using: list[int], shelf: CountedShelf, rack: str) -> int:
    """The words of `using[0]` that still use as many tiles when the board supplies the `shared` letters.

    Each of those takes one use from a word, unless the word has that letter more often than the rack has.
    """
    levels = using + [0] * len(shared)
    for done, letter in enumerate(shared):
        unhurt = shelf.more_than[letter][rack.count(letter) + shared[:done].count(letter)]
        for n in range(len(shared) - done):
            levels[n] = levels[n + 1] | levels[n] & unhurt
    return levels[0]
