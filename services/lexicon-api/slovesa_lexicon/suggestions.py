"""The playable words that a misspelt one may be a slip for."""

from collections.abc import Container, Iterator, Mapping

from slovesa_common.letters import ALPHABET
from slovesa_lexicon.entries import WordEntry

MAX_SUGGESTIONS = 5
# The number of candidates grows with a word's length, and with its square for two mistakes.
_LONGEST = 24
_LONGEST_WITH_TWO_MISTAKES = 14

_SOUND_ALIKE = "оа еи ея ия ео еэ иы ий ую ая ьъ шщ зс бп дт гк вф жш"
_SILENT = "ьъ"
_OFTEN_DOUBLED = "бвгжклмнпрстф"
# What a letter may have been written for: one that sounds alike, itself doubled, or itself with a soft sign.
_MEANT = {
    letter: [pair.replace(letter, "") for pair in _SOUND_ALIKE.split() if letter in pair]
    + [letter * 2] * (letter in _OFTEN_DOUBLED)
    + [letter + "ь"] * (letter in "жлнчшщ")
    + [""] * (letter in _SILENT)
    for letter in ALPHABET
}


def suggest(word: str, playable: Mapping[str, WordEntry], unwanted: Container[str]) -> list[str]:
    """Likeliest first: by the kind of slip, and within a kind by frequency."""
    found: list[str] = []
    if len(word) <= _LONGEST:
        for candidates in _candidates(word):
            new = {each for each in filter(playable.__contains__, candidates) if each not in unwanted}
            found += sorted(new.difference(found), key=lambda each: (-playable[each].frequency, each))
            if len(found) >= MAX_SUGGESTIONS:
                break
    return found[:MAX_SUGGESTIONS]


def _candidates(word: str) -> Iterator[list[str]]:
    """The strings that each kind of slip could have come from, the commonest kind first."""
    mistakes = _spelling_mistakes("", word)
    yield [head + tail for head, tail in mistakes]

    splits = [(word[:n], word[n:]) for n in range(len(word) + 1)]
    swapped = [head + tail[1] + tail[0] + tail[2:] for head, tail in splits[:-2]]
    one_too_many = [head + tail[1:] for head, tail in splits[:-1]]
    one_missing = [f"{head}{letter}{tail}" for head, tail in splits for letter in ALPHABET]
    if len(word) > _LONGEST_WITH_TWO_MISTAKES:
        mistakes = []
    two_mistakes = [head + tail for first in mistakes for head, tail in _spelling_mistakes(*first)]
    yield swapped + one_too_many + one_missing + two_mistakes

    around = [(head, tail[1:]) for head, tail in splits[:-1]]
    yield [f"{head}{letter}{tail}" for head, tail in around for letter in ALPHABET]


def _spelling_mistakes(head: str, tail: str) -> list[tuple[str, str]]:
    """Each way to correct one letter of `tail`: the word up to and with the correction, and the rest."""
    corrected = []
    for n, letter in enumerate(tail, 1):
        rest = tail[n:]
        for meant in _MEANT[letter]:
            corrected.append((head + meant, rest))
        if head.endswith(letter):
            corrected.append((head, rest))
        head += letter
    return corrected
