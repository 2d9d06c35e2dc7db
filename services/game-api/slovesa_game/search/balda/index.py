"""Words indexed by the first letter that is already on the board."""

from collections.abc import Sequence
from operator import itemgetter

from slovesa_common.letters import ALPHABET
from slovesa_game.search.bitset import WordBitset, group
from slovesa_game.search.words import GiveWay

# A list of up to this many words is not split by letter: its sets are small already.
_ONE_BITSET = 2_000

# The bitsets by a word's first letter, and by its second for when the first is the new one.
FirstLetterIndex = tuple[dict[str, WordBitset], ...]


def index_by_first_letters(words: Sequence[str], give_way: GiveWay) -> FirstLetterIndex:
    if 0 < len(words) <= _ONE_BITSET:
        return (dict.fromkeys(ALPHABET, WordBitset(words, give_way)),) * 2
    return tuple(
        {
            letter: WordBitset(alike, give_way)
            for letter, alike in group(words, itemgetter(place), give_way).items()
        }
        for place in (0, 1)
    )
