"""Sets of words as the bits of an integer, so that one AND tests thousands of words."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar

from slovesa_common.letters import ALPHABET
from slovesa_game.search.pacing import paced
from slovesa_game.search.words import GiveWay

Key = TypeVar("Key")

# In this encoding the low five bits of a letter's byte are its place in the alphabet.
_ENCODING = "cp1251"
_BIT_AS_DIGIT = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in (4, 3, 2, 1, 0)]
# Handling this many words takes about a millisecond.
_WORDS_AT_A_TIME = 4_000


class Shelf:
    """Some words, longest first. Bit i of a set stands for `words[i]`.

    `at[place][letter]` is the set with that letter in that place, and `longer[n]` is the number of words of
    more than n letters. As those are the low bits, a set gets cheaper to handle the further a word is spelled.
    """

    def __init__(self, words: Sequence[str], give_way: GiveWay) -> None:
        by_length = sorted(group(words, len, give_way).items(), reverse=True)
        self.words = [word for _, alike in by_length for word in alike] if len(by_length) > 1 else words
        self.everything = (1 << len(words)) - 1
        # What an operation on its sets costs, in units of that on a shelf of ordinary size.
        self.weight = 1 + len(words) // 16_000
        columns: defaultdict[int, bytes] = defaultdict(bytes)
        for length, alike in by_length:
            for start in range(0, len(alike), _WORDS_AT_A_TIME):
                text = "".join(alike[start : start + _WORDS_AT_A_TIME]).encode(_ENCODING)
                for place in range(length):
                    columns[place] += text[place::length]
                give_way()
        self.longer = [*map(len, columns.values()), 0]
        every = 1 + 8 * _WORDS_AT_A_TIME // (len(words) + 1_000)
        self.at = [_by_letter(column) for column in paced([*columns.values()], give_way, every)]

    def pick(self, bits: int) -> list[str]:
        words, picked = self.words, []
        while bits:
            top = bits.bit_length() - 1
            picked.append(words[top])
            bits ^= 1 << top
        return picked


def group(words: Sequence[str], key: Callable[[str], Key], give_way: GiveWay) -> dict[Key, list[str]]:
    groups = defaultdict(list)
    for word in paced(words, give_way, _WORDS_AT_A_TIME):
        groups[key(word)].append(word)
    return groups


def _by_letter(column: bytes) -> dict[str, int]:
    """Halve the words by each of the five bits of their letter, which leaves one set for each letter."""
    sets = [(1 << len(column)) - 1]
    for digits in _BIT_AS_DIGIT:
        ones = int(column.translate(digits)[::-1], 2)
        sets = [half for each in sets for half in (each & ~ones, each & ones)]
    return dict(zip(ALPHABET, sets, strict=True))
