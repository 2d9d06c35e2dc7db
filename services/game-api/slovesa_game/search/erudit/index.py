"""Words indexed by length, with how often each holds a letter."""

from collections.abc import Sequence

from slovesa_common.letters import ALPHABET
from slovesa_game.rules.board import EMPTY
from slovesa_game.rules.erudit.box import MAX_SIDE, RACK_SIZE
from slovesa_game.search.bitset import WordBitset, group
from slovesa_game.search.erudit.letter_sets import LetterSet, letter_set
from slovesa_game.search.pacing import paced
from slovesa_game.search.words import GiveWay

_MAX_CACHED = 16_384


class CountedBitset(WordBitset):
    """Words of one length. `more_than[letter][n]` is the set that has the letter more than n times."""

    def __init__(self, words: Sequence[str], give_way: GiveWay) -> None:
        super().__init__(words, give_way)
        self.more_than = {
            letter: self._count(letter) for letter in paced(ALPHABET, give_way, 1 + 8 // self.cost)
        }

    def _count(self, letter: str) -> list[int]:
        more_than: list[int] = []
        for column in self.at:
            carry = column[letter]
            for times, words in enumerate(more_than):
                more_than[times], carry = words | carry, words & carry
            if carry:
                more_than.append(carry)
        # The rest is empty, as far as a rack can ask.
        return more_than + [0] * RACK_SIZE


class LengthIndex:
    """A bitset for each length of word that fits on a board."""

    def __init__(self, words: Sequence[str], give_way: GiveWay) -> None:
        groups = group(words, len, give_way)
        self.bitsets = {n: CountedBitset(alike, give_way) for n, alike in groups.items() if n <= MAX_SIDE}
        self.cost = max((each.cost for each in self.bitsets.values()), default=1)
        self._between: dict[tuple[str, str], LetterSet] = {}

    def letters_between(self, before: str, after: str) -> LetterSet:
        """The letters that make a word when put between `before` and `after`."""
        # Not lru_cache, whose reference cycle would keep a dropped dictionary in memory.
        if (letters := self._between.get((before, after))) is None:
            if len(self._between) >= _MAX_CACHED:
                self._between.clear()
            letters = self._between[before, after] = self._find_between(before, after)
        return letters

    def _find_between(self, before: str, after: str) -> LetterSet:
        if not (bitset := self.bitsets.get(len(before) + 1 + len(after))):
            return 0
        bits = bitset.everything
        for column, letter in zip(bitset.at, before + EMPTY + after, strict=True):
            if letter != EMPTY and not (bits := bits & column[letter]):
                return 0
        return letter_set([word[len(before)] for word in bitset.words_in(bits)])
