"""What OpenCorpora knows of a word, through pymorphy3."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pymorphy3 import MorphAnalyzer
from pymorphy3.tagset import OpencorporaTag

from slovesa_lexicon.entries import Reason

_NAMES = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"})
_ABBREVIATIONS = frozenset({"Abbr", "Init"})
# Misspellings, and generated twins such as решенье.
_NON_WORDS = frozenset({"Erro", "Dist", "V-be", "V-ie"})


class Reading(NamedTuple):
    """One way to understand a string. `fault` keeps it from play; `share` is how often it is meant."""

    spelling: str
    lemma: str
    is_noun: bool
    fault: Reason | None
    share: float


class Morphology:
    def __init__(self) -> None:
        self._analyzer = MorphAnalyzer()

    def base_nouns(self) -> Iterator[tuple[str, bool]]:
        """Each playable reading: its spelling, and whether it has only a plural."""
        dictionary = self._analyzer.dictionary

        @cache
        def is_playable(paradigm: int, index: int) -> bool:
            return _fault(dictionary.build_tag_info(paradigm, index)) is None

        for spelling, form in dictionary.words.iteritems():
            if is_playable(*form):
                yield spelling, "plur" in dictionary.build_tag_info(*form)

    def readings(self, word: str) -> list[Reading]:
        """The readings that OpenCorpora lists, likeliest first. None is guessed."""
        return self._parse(word) if self._analyzer.word_is_known(word) else []

    def guesses(self, word: str) -> list[Reading]:
        """What an unlisted word might be, going by its ending. Fit to explain a refusal, never to accept."""
        return self._parse(word)

    def _parse(self, word: str) -> list[Reading]:
        return [
            Reading(parse.word, parse.normal_form, "NOUN" in parse.tag, _fault(parse.tag), parse.score)
            for parse in self._analyzer.parse(word)
        ]


@cache
def _fault(tag: OpencorporaTag) -> Reason | None:
    grammemes = tag.grammemes
    if grammemes & _ABBREVIATIONS:
        return Reason.ABBREVIATION
    if grammemes & _NAMES:
        return Reason.PROPER_NOUN
    if "NOUN" not in grammemes:
        return Reason.NOT_A_NOUN
    if grammemes & _NON_WORDS:
        return Reason.UNKNOWN_WORD
    if "nomn" in grammemes and grammemes & {"sing", "Pltm"}:
        return None
    return Reason.INFLECTED
