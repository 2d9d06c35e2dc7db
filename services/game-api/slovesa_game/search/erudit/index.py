"""Words indexed by length, with how often each holds a letter."""

from collections.abc import Sequence

from slovesa_common.letters import ALPHABET
from slovesa_game.rules.erudit.box import MAX_SIDE, RACK_SIZE
from slovesa_game.search.bitset import WordBitset, group
from slovesa_game.search.pacing import paced
from slovesa_game.search.words import GiveWay

_MAX_MATCHES = 1024


class CountedBitset(WordBitset):
    """Words of one length. `more_than[letter][n]` is the set that has the letter more than n times."""

    def __init__(self, words: Sequence[str], give_way: GiveWay) -> None:
        super().__init__(words, give_way)
        self.more_than = {
            letter: self._tally([column[letter] for column in self.at])[1:] + [0] * RACK_SIZE
            for letter in paced(ALPHABET, give_way, 1 + 8 // self.weight)
        }
        self._matches: dict[str, tuple[str, ...]] = {}

    def matching(self, pattern: str) -> tuple[str, ...]:
        """The words like "к.т"."""
        # Not lru_cache, whose reference cycle would keep a dropped dictionary in memory.
        if (words := self._matches.get(pattern)) is None:
            bits = self.everything
            for column, letter in zip(self.at, pattern, strict=True):
                bits &= column.get(letter, bits)
            if len(self._matches) >= _MAX_MATCHES:
                del self._matches[next(iter(self._matches))]
            words = self._matches[pattern] = tuple(self.spell(bits))
        return words

    def using(self, letters: str) -> list[int]:
        """For each n, the words that have a use for at least n of a rack's letters."""
        return self._tally(
            [self.more_than[each][letters.count(each, 0, n)] for n, each in enumerate(letters)]
        )

    def _tally(self, sets: list[int]) -> list[int]:
        """For each n up to the number of sets, the words that are in at least n of them."""
        at_least = [self.everything] + [0] * len(sets)
        deepest = 0
        for each in sets:
            for n in range(deepest, -1, -1):
                at_least[n + 1] |= at_least[n] & each
            if at_least[deepest + 1]:
                deepest += 1
        return at_least


def index_by_length(words: Sequence[str], give_way: GiveWay) -> dict[int, CountedBitset]:
    groups = group(words, len, give_way)
    return {length: CountedBitset(alike, give_way) for length, alike in groups.items() if length <= MAX_SIDE}
