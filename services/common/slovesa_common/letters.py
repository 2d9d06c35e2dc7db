"""The 32 letters, and words as people type them."""

import re
import unicodedata

from slovesa_common.text import Text

ALPHABET = "абвгдежзийклмнопрстуфхцчшщъыьэюя"

_CLEAN = re.compile(f"[{ALPHABET}]*")
_DOTTED_E = re.compile("е\u0308+")
# Stress marks, and the invisible characters that come along with a copied word.
_DROPPED = dict.fromkeys(map(ord, "\u0300\u0301\u0341\u00b4\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))

_LATIN = Text(
    "The character «{character}» ({point}) is a Latin letter, not a Russian one.",
    "Символ «{character}» ({point}) — латинская буква, а не русская.",
)
_FOREIGN = Text(
    "The character «{character}» ({point}) is not a Russian letter.",
    "Символ «{character}» ({point}) — не русская буква.",
)


def tidy(typed: str) -> str:
    """Lower case, with no stress marks or spaces around. Ё stays."""
    if _CLEAN.fullmatch(typed):
        return typed
    bare = unicodedata.normalize("NFD", typed.lower()).translate(_DROPPED)
    return unicodedata.normalize("NFC", bare).strip()


def fold(typed: str) -> str:
    """The form in which words are compared and shown: tidy, with ё as е."""
    tidied = tidy(typed)
    if _CLEAN.fullmatch(tidied):
        return tidied
    return unicodedata.normalize("NFC", _DOTTED_E.sub("е", unicodedata.normalize("NFD", tidied)))


def stray_character(folded: str, also: str = "") -> str | None:
    """The first character that is neither one of the 32 letters nor in `also`."""
    if _CLEAN.fullmatch(folded):
        return None
    return next((each for each in folded if each not in ALPHABET and each not in also), None)


def name_character(character: str) -> Text:
    """A sentence that names a stray character, because a Latin look-alike cannot be seen."""
    sentence = _LATIN if unicodedata.name(character, "").startswith("LATIN") else _FOREIGN
    shown = character if character.isprintable() else "?"
    return sentence.format(character=shown, point=f"U+{ord(character):04X}")
