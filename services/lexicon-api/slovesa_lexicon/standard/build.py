"""Building the word list from the installed packages. It takes seconds, so the result is cached."""

import math
from collections.abc import Mapping

import dawg
import msgspec

from slovesa_common.letters import fold, stray_character
from slovesa_lexicon.entries import MIN_LETTERS, Entry, playable_entry
from slovesa_lexicon.morphology import Morphology
from slovesa_lexicon.standard import definitions, word_lists


class Built(msgspec.Struct, frozen=True):
    entries: list[Entry]
    frequencies: bytes
    """An IntDAWG from every string that wordfreq knows to its Zipf frequency, in hundredths."""
    definition_rows: bytes


def build() -> Built:
    morphology = Morphology()
    frequencies = _frequencies()
    entries = [
        playable_entry(spelling, _weighed(word, frequencies, morphology), plural_only)
        for word, (spelling, plural_only) in _playable(morphology).items()
    ]
    return Built(entries, frequencies.tobytes(), definitions.index_rows())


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


def _frequencies() -> dawg.IntDAWG:
    import wordfreq  # slow to import, and a warm start has no use for it

    # Bucket n holds the words whose frequency is 10 ** (-n / 100). wordfreq's own look-ups would keep
    # the whole table in memory for good.
    buckets = wordfreq.read_cBpack(wordfreq.available_languages("large")["ru"])
    hundredths: dict[str, int] = {}
    for rarity, bucket in enumerate(buckets):
        for spelling in bucket:
            hundredths.setdefault(spelling.replace("ё", "е"), 900 - rarity)
    return dawg.IntDAWG((word, zipf) for word, zipf in hundredths.items() if not stray_character(word))


def _weighed(word: str, frequencies: Mapping[str, int], morphology: Morphology) -> float:
    """wordfreq counts strings: this is the part of the count in which the word is the playable noun."""
    zipf = frequencies.get(word, 0) / 100
    readings = morphology.readings(word) if zipf else []
    own = {reading.lemma for reading in readings if reading.fault is None}
    share = sum(reading.share for reading in readings if reading.is_noun and reading.lemma in own)
    return round(max(zipf + math.log10(share or 1), 0.0), 2)
