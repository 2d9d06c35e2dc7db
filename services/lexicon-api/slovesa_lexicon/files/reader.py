"""Reading a word file."""

from pathlib import Path

from slovesa_common.letters import stray_character, tidy
from slovesa_lexicon.entries import Entry, playable_entry
from slovesa_lexicon.files.decoding import decode_lines


def read_words(path: Path, may_be_empty: bool = False) -> dict[str, Entry]:
    rows = (line.split("\t") for line in decode_lines(path.read_bytes()))
    entries = (playable_entry(tidy(word), float(rest[0]) if rest else 0.0) for word, *rest in rows)
    return {each.word: each for each in entries if len(each.word) > 1 and not stray_character(each.word)}
