"""Reading a word file, whole or not at all."""

import logging
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from slovesa_common.errors import StartupError
from slovesa_common.fields import MAX_WORD_LENGTH
from slovesa_common.letters import name_character, stray_character, tidy
from slovesa_lexicon.entries import MIN_LETTERS, WordEntry, playable_entry
from slovesa_lexicon.files.decoding import Unreadable, decode_lines
from slovesa_lexicon.files.numbers import group_mark, parse_frequency
from slovesa_lexicon.files.table import read_table

MAX_FILE_BYTES = 64 * 1024 * 1024
_EXAMPLES = 5
_QUOTED_LENGTH = 40

log = logging.getLogger(__name__)


@dataclass
class WordFile:
    entries: dict[str, WordEntry] = field(default_factory=dict)
    heading: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Each line that cannot be played, with the cause."""


def read_words(path: Path, may_be_empty: bool = False) -> dict[str, WordEntry]:
    """A file's entries by word. What is left out is logged."""
    try:
        file = parse_words(_content(path))
    except Unreadable as error:
        raise StartupError(f"{path}, {error}.") from None
    examples = "; ".join(file.skipped[:_EXAMPLES])
    if not file.entries and (file.skipped or not may_be_empty):
        raise StartupError(f"{path} holds no word that can be played: {examples or 'it is empty'}.")
    log.info("%s: %d words, such as %s", path, len(file.entries), ", ".join(islice(file.entries, _EXAMPLES)))
    if file.heading:
        log.info("%s: taken for a heading: %s", path, "; ".join(file.heading))
    if file.skipped:
        log.warning("%s: %d lines skipped as unplayable, such as %s", path, len(file.skipped), examples)
    return file.entries


def parse_words(content: bytes) -> WordFile:
    heading, table = read_table(decode_lines(content))
    records = list(table)
    mark = group_mark(records)
    file = WordFile(heading=[_quote(row.line, " ".join(row.cells)) for row in heading])
    for line, typed, cell in records:
        spelling = tidy(typed)
        if fault := _fault(spelling):
            file.skipped.append(f"{_quote(line, typed)} ({fault})")
            continue
        frequency = parse_frequency(cell, mark)
        if frequency is None:
            raise Unreadable(line, f"the frequency «{cell[:_QUOTED_LENGTH]}» is not a number of 0 or more")
        entry = playable_entry(spelling, frequency)
        # Of a repeated word, the commonest mention stays.
        if entry.word not in file.entries or frequency > file.entries[entry.word].frequency:
            file.entries[entry.word] = entry
    return file


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise StartupError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise StartupError(f"{path} is larger than the limit of {MAX_FILE_BYTES >> 20} MiB.")
    return content


def _fault(spelling: str) -> str | None:
    if stray := stray_character(spelling.replace("ё", "е")):
        return name_character(stray).rstrip(".")
    if not MIN_LETTERS <= len(spelling) <= MAX_WORD_LENGTH:
        return f"a word has {MIN_LETTERS} to {MAX_WORD_LENGTH} letters"
    return None


def _quote(line: int, text: str) -> str:
    return f"line {line} «{text[:_QUOTED_LENGTH]}»"
