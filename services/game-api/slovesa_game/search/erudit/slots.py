"""The stretches of a line that a rack can fill, each with the set of all its words."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from slovesa_game.rules.board import EMPTY
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.erudit.box import STAR
from slovesa_game.search.erudit.index import CountedBitset
from slovesa_game.search.erudit.lines import Line

# Letters by their place in a line.
_Letters = list[tuple[int, str]]


class Slot(NamedTuple):
    """The cells of a line from `start` up to `end`, of which `gaps` are empty, and the words that fit."""

    line: Line
    start: int
    end: int
    gaps: int
    bitset: CountedBitset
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

    def __init__(self, index: Mapping[int, CountedBitset], rack: str, budget: Budget) -> None:
        self._index = index
        self._size = len(rack)
        self._stars = rack.count(STAR)
        self._letters = rack.replace(STAR, "")
        self._budget = budget
        self._using: dict[int, list[int]] = {}
        self._unions: dict[tuple[str, CountedBitset, int], int] = {}

    def slots(self, line: Line, anchors: Sequence[int]) -> list[Slot]:
        """An anchor is a run's first letter or a crossing. A stretch is found from its first anchor."""
        letters, size, slots = line.letters + EMPTY, self._size, []
        allowed = {place: self._playable(crossing.allowed) for place, crossing in line.crossings.items()}
        taken = -1
        for anchor in anchors:
            starts = range(anchor, max(taken, anchor - size - 1), -1)
            # The next stretches start past this anchor, and not against its letters.
            taken = letters.index(EMPTY, anchor)
            old: _Letters = []
            crossed: _Letters = []
            gaps = 0
            for place in range(anchor, len(line.letters)) if starts else ():
                if letters[place] != EMPTY:
                    old.append((place, letters[place]))
                elif gaps == size or allowed.get(place) == "":
                    break
                else:
                    gaps += 1
                    if place in allowed:
                        crossed.append((place, allowed[place]))
                if letters[place + 1] == EMPTY:
                    slots += self._ending_at(line, starts[: size - gaps + 1], place + 1, old, crossed)
        return slots

    def _ending_at(self, line: Line, starts: range, end: int, old: _Letters, crossed: _Letters) -> list[Slot]:
        slots, steps = [], 2
        # A lone tile that makes words both ways is one play, which its row finds.
        fewest = 2 if crossed and line.down else 1
        for start in starts:
            length = end - start
            gaps = length - len(old)
            if gaps < fewest or length not in self._index:
                continue
            bitset = self._index[length]
            steps += bitset.weight
            using = self._using.get(length) or self._count_uses(bitset)
            needed = gaps - self._stars if gaps > self._stars else 0
            bits = using[needed]
            if not bits:
                continue
            for place, letter in old:
                bits &= bitset.at[place - start][letter]
            for place, letters in crossed:
                if bits:
                    bits &= self._any_of(letters, bitset, place - start)
            if bits and needed and old:
                bits &= self._besides(old, using[needed:], bitset)
            if bits:
                slots.append(Slot(line, start, end, gaps, bitset, bits))
        self._budget.spend(steps + 2 * len(slots))
        return slots

    def _playable(self, allowed: str) -> str:
        return allowed if self._stars else "".join([each for each in self._letters if each in allowed])

    def _count_uses(self, bitset: CountedBitset) -> list[int]:
        self._budget.spend(2 * len(self._letters) * bitset.weight)
        using = self._using[bitset.longest] = bitset.using(self._letters)
        return using

    def _any_of(self, letters: str, bitset: CountedBitset, place: int) -> int:
        key = (letters, bitset, place)
        if (union := self._unions.get(key)) is None:
            column, union = bitset.at[place], 0
            for letter in letters:
                union |= column[letter]
            self._unions[key] = union
        return union

    def _besides(self, old: _Letters, using: list[int], bitset: CountedBitset) -> int:
        """The words of `using[0]` that still use as many tiles when the board supplies the old letters.

        An old letter that the rack has too takes one use from a word, unless the word has more of it still.
        """
        shared = ""
        for _, letter in old:
            if letter in self._letters:
                unhurt = bitset.more_than[letter][self._letters.count(letter) + shared.count(letter)]
                using = [more | enough & unhurt for enough, more in pairwise([*using[: len(old) + 1], 0])]
                shared += letter
        return using[0]
