"""Building the word list from the installed packages. It takes seconds, so the result is cached."""

import msgspec

from slovesa_common.letters import fold, stray_character
from slovesa_lexicon.entries import MIN_LETTERS
from slovesa_lexicon.morphology import Morphology
from slovesa_lexicon.standard import definitions, frequency, word_lists


class Built(msgspec.Struct, frozen=True):
    words: list[tuple[str, float, bool]]
    """Each playable word's spelling and frequency, and whether it has only a plural."""
    frequencies: bytes
    definition_rows: bytes


def build() -> Built:
    morphology = Morphology()
    frequencies = frequency.of_strings()
    words = [
        (spelling, frequency.of_noun(word, frequencies, morphology), plural_only)
        for word, (spelling, plural_only) in _playable(morphology).items()
    ]
    return Built(words, frequency.packed(frequencies), definitions.index_rows())


def _playable(morphology: Morphology) -> dict[str, tuple[str, bool]]:
    """Each word's spelling, and whether it has only a plural."""
    dropped = word_lists.words("non_words") | word_lists.misfiled().keys()
    # Of two readings the later one stays: a singular before a plural, then е before ё (небо, not нёбо).
    found = sorted(set(morphology.base_nouns()), key=lambda noun: (noun[1], noun[0]), reverse=True)
    nouns = [noun for noun in found if len(noun[0]) > MIN_LETTERS and fold(noun[0]) not in dropped]
    for name in ("two_letters", "supplement", "plural_only"):
        nouns += [(spelling, name == "plural_only") for spelling in word_lists.spellings(name)]
    return {
        word: noun
        for noun in nouns
        if not stray_character(word := fold(noun[0])) and not word_lists.is_obscene(word)
    }
