"""The model-labelled lists in `lists/`. Each file's header says what belongs in it."""

import re
from functools import cache
from pathlib import Path

from slovesa_common.letters import fold
from slovesa_common.words import Reason

FOLDER = Path(__file__).with_name("lists")


def spellings(name: str) -> list[str]:
    """A list's items. They stand apart by white space, and # begins a comment."""
    return re.sub("#.*", "", (FOLDER / f"{name}.txt").read_text(encoding="utf-8")).split()


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(map(fold, spellings(name)))


@cache
def _obscene() -> re.Pattern[str]:
    return re.compile("|".join(spellings("obscene")))


def is_obscene(word: str) -> bool:
    return _obscene().fullmatch(word) is not None


@cache
def misfiled() -> dict[str, Reason]:
    """Words that OpenCorpora files as common nouns, or lacks, with what they really are."""
    reasons = {
        "names": Reason.PROPER_NOUN,
        "not_nouns": Reason.NOT_A_NOUN,
        "abbreviations": Reason.ABBREVIATION,
    }
    return {word: reason for name, reason in reasons.items() for word in words(name)}


def written_definitions() -> dict[str, str]:
    """The model-written definitions, by the word's spelling."""
    lines = (FOLDER / "definitions.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split(": ", 1) for line in lines if line and not line.startswith("#"))
