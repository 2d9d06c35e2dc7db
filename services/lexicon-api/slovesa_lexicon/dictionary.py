"""A dictionary: its playable words, and the reasons for all the others."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from slovesa_common.fields import MAX_WORD_LENGTH
from slovesa_common.letters import fold, stray_character, tidy
from slovesa_common.words import Reason
from slovesa_lexicon.entries import JOINERS, WordEntry
from slovesa_lexicon.search import Index

MAX_TYPED_LENGTH = 4 * MAX_WORD_LENGTH
_COMMONEST = 300

Refuse = Callable[[str, Mapping[str, WordEntry]], WordEntry]
"""Given a spelling in Russian letters and the playable words, which lack it, says why."""


@dataclass(frozen=True)
class Source:
    name: str
    license: str
    url: str | None = None


class Dictionary:
    def __init__(
        self,
        entries: Iterable[WordEntry],
        sources: Sequence[Source],
        refuse: Refuse,
        well_known: Container[str] = (),
    ) -> None:
        ranked = sorted(entries, key=lambda entry: entry.word)
        ranked.sort(key=lambda entry: entry.frequency, reverse=True)
        self._entries = {entry.word: entry for entry in ranked}
        self._refuse = refuse
        self._start_words = _start_words(ranked, well_known)
        self.sources = sources
        self.index = Index(list(self._entries))
        self.export = "".join(f"{entry.word}\t{entry.frequency:.15g}\n" for entry in ranked).encode()
        self.version = hashlib.sha256(self.export).hexdigest()[:16]

    def __len__(self) -> int:
        return len(self._entries)

    def look_up(self, typed: str) -> WordEntry:
        """The verdict on any string."""
        return self._entries.get(typed) or self._look_closer(typed)

    def draw(self, length: int, seed: int | None) -> WordEntry | None:
        """A well-known word of this length, if there is any word of it."""
        choices = self._start_words.get(length)
        return random.Random(seed).choice(choices) if choices else None

    def _look_closer(self, typed: str) -> WordEntry:
        # Cut first: putting a long run of combining marks in order takes quadratic time.
        spelling = tidy(typed.strip()[:MAX_TYPED_LENGTH])
        word = fold(spelling)
        if word in self._entries:
            return self._entries[word]
        if stray_character(word, JOINERS) or not word.strip(JOINERS):
            return WordEntry(word, spelling, reason=Reason.BAD_CHARACTERS)
        if stray_character(word):
            return WordEntry(word, spelling, reason=Reason.COMPOUND)
        return self._refuse(spelling, self._entries)


def _start_words(ranked: Sequence[WordEntry], well_known: Container[str]) -> dict[int, list[WordEntry]]:
    """For each length the well-known words or, failing those, the commonest with all that tie with them."""
    by_length = defaultdict(list)
    for entry in ranked:
        by_length[len(entry.word)].append(entry)
    choices = {}
    for length, entries in by_length.items():
        least = entries[:_COMMONEST][-1].frequency
        known = [entry for entry in entries if entry.word in well_known]
        choices[length] = known or [entry for entry in entries if entry.frequency >= least]
    return choices
