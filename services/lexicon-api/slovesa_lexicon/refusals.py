"""Why a word of Russian letters cannot be played."""

from collections.abc import Container, Mapping

import dawg

from slovesa_common.letters import fold
from slovesa_common.words import Reason
from slovesa_lexicon.entries import WordEntry
from slovesa_lexicon.morphology import Morphology, Reading
from slovesa_lexicon.standard import word_lists

# In a game of nouns even a rare noun is likely meant (стали), but not one that is unheard of (при).
_LEAST_NOUN_SHARE = 0.01


class Refusals:
    def __init__(self, frequencies: bytes, removed: Container[str]) -> None:
        self._morphology = Morphology()
        self._frequencies = dawg.IntDAWG().frombytes(frequencies)
        self._removed = removed

    def from_standard(self, spelling: str, playable: Mapping[str, WordEntry]) -> WordEntry:
        word = fold(spelling)
        readings = self._morphology.readings(word)
        lemma = None
        if self._is_excluded(word):
            reason = Reason.EXCLUDED
        elif word in word_lists.misfiled():
            reason = word_lists.misfiled()[word]
        elif lemma := self._lemma(word, readings, playable):
            reason = Reason.INFLECTED
        else:
            reason = self._likeliest_fault(readings)
        if readings and spelling == word:
            spelling = readings[0].spelling
        return WordEntry(word, spelling, self._frequencies.get(word, 0) / 100, reason=reason, lemma=lemma)

    def from_file(self, spelling: str, playable: Mapping[str, WordEntry]) -> WordEntry:
        """An operator's list may hold names or verbs, so being one is no reason: only being absent is."""
        word = fold(spelling)
        lemma = self._lemma(word, self._morphology.readings(word), playable)
        return WordEntry(
            word, spelling, reason=Reason.INFLECTED if lemma else Reason.UNKNOWN_WORD, lemma=lemma
        )

    def _is_excluded(self, word: str) -> bool:
        return word in self._removed or word_lists.is_obscene(word)

    def _lemma(self, word: str, readings: list[Reading], playable: Mapping[str, WordEntry]) -> str | None:
        """The playable noun that this word is a form of."""
        nouns = [each for each in readings or self._morphology.guesses(word) if each.is_noun]
        lemmas = (_playable_form(noun, playable) for noun in nouns if noun.share >= _LEAST_NOUN_SHARE)
        return next(filter(None, lemmas), None)

    def _likeliest_fault(self, readings: list[Reading]) -> Reason:
        for reading in readings:
            if self._is_excluded(reading.lemma):
                return Reason.EXCLUDED
            if reading.fault and reading.fault is not Reason.INFLECTED:
                return reading.fault
            if reading.lemma in word_lists.misfiled():
                return word_lists.misfiled()[reading.lemma]
        return Reason.UNKNOWN_WORD


def _playable_form(noun: Reading, playable: Mapping[str, WordEntry]) -> str | None:
    """OpenCorpora's own lemma will not always do: it gives деньга for деньгами, and счастие for счастья."""
    plurals = noun.forms("nomn", "plur") if noun.is_plural else []
    for plural in plurals:
        if plural in playable and playable[plural].plural_only:
            return plural
    if noun.lemma in playable:
        return noun.lemma
    return next((form for form in noun.forms("nomn") if form in playable), None)
