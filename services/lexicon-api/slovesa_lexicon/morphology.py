"""What OpenCorpora knows of a word, through pymorphy3."""

from collections.abc import Iterator
from functools import cache

from pymorphy3 import MorphAnalyzer
from pymorphy3.analyzer import Parse
from pymorphy3.tagset import OpencorporaTag
from pymorphy3.units import DictionaryAnalyzer, KnownSuffixAnalyzer

from slovesa_common.words import Reason

_NAMES = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"})
_ABBREVIATIONS = frozenset({"Abbr", "Init"})
# Misspellings, and generated twins such as решенье.
_NON_WORDS = frozenset({"Erro", "Dist", "V-be", "V-ie"})


class Reading:
    """One way to understand a string."""

    def __init__(self, parse: Parse) -> None:
        self._parse = parse
        self.spelling: str = parse.word
        self.lemma: str = parse.normal_form.replace("ё", "е")
        self.share: float = parse.score  # how often the string means this
        self.is_noun = "NOUN" in parse.tag.grammemes
        self.is_plural = "plur" in parse.tag.grammemes
        self.fault = _fault(parse.tag)

    def forms(self, *grammemes: str) -> list[str]:
        """The forms of the same word, folded, that have all these grammemes."""
        forms = (form for form in self._parse.lexeme if form.tag.grammemes.issuperset(grammemes))
        return [form.word.replace("ё", "е") for form in forms]


class Morphology:
    def __init__(self) -> None:
        # The stock guessers also peel off prefixes, one after another, which a long word makes slow.
        self._analyzer = MorphAnalyzer(units=[DictionaryAnalyzer(), KnownSuffixAnalyzer()])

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
        return self.guesses(word) if self._analyzer.word_is_known(word) else []

    def guesses(self, word: str) -> list[Reading]:
        """What a word might be, going by its ending if need be. Fit to explain a refusal, never to accept."""
        return [Reading(parse) for parse in self._analyzer.parse(word)]


@cache
def _fault(tag: OpencorporaTag) -> Reason | None:
    """What keeps a reading from play."""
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
