"""Sets of letters as the bits of an integer, so that one AND compares a rack with a crossing."""

from collections.abc import Iterable
from functools import lru_cache

from slovesa_common.letters import ALPHABET

LetterSet = int

ALL_LETTERS = (1 << len(ALPHABET)) - 1
_BITS = {letter: 1 << place for place, letter in enumerate(ALPHABET)}


def letter_set(letters: Iterable[str]) -> LetterSet:
    return sum(map(_BITS.__getitem__, set(letters)))


@lru_cache(maxsize=4096)
def letters_in(letters: LetterSet) -> str:
    return "".join([letter for letter, bit in _BITS.items() if letters & bit])
