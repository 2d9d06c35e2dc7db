"""Finding the words and their frequencies in a table of unknown layout."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from slovesa_common.letters import fold
from slovesa_lexicon.files.decoding import Unreadable

_SAMPLE_ROWS = 200
_MAX_HEADING_ROWS = 10
_RUSSIAN = re.compile("[а-яё]", re.IGNORECASE)
_NUMERIC = re.compile(r"[-+]?[.,]?\d[\d\s.,'’]*(?:[eE][-+]?\d+)?%?")
_SPACED = re.compile(r"([^\t;,|]*[^\t;,|\s\d]) +([-+]?\d[\d\s.,eE+-]*)")
_WORD_HEADS = {"слово", "слова", "лемма", "существительное", "word", "words", "lemma", "noun"}
_FREQUENCY_HEADS = re.compile("частот|колич|кол-во|вес$|freq|count|zipf|ipm|weight")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class WordRow(NamedTuple):
    line: int
    word: str
    frequency: str


def read_table(lines: list[str]) -> tuple[list[Row], Iterator[WordRow]]:
    """The rows taken for a title or a header, and the records below them."""
    rows = _rows(lines)
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not sample:
        return [], iter(())
    words = _word_column(sample)
    start = _heading_length(sample, words)
    heading, body = sample[:start], sample[start:]
    frequencies = _frequency_column(heading[-1].cells if heading else [], body, words)
    is_named = bool(heading) and len(heading[-1].cells) > 2
    return heading, (_record(row, words, frequencies, is_named) for row in chain(body, rows))


def _rows(lines: list[str]) -> Iterator[Row]:
    """Each line on its own, so that a stray quote cannot swallow the lines after it."""
    delimiter = _delimiter(list(islice(filter(str.strip, lines), _SAMPLE_ROWS)))
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith(("#", "sep=")):
            continue
        if spaced := _SPACED.fullmatch(line.strip()):
            cells = list(spaced.groups())
        elif '"' in line:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        else:
            cells = line.split(delimiter)
        cells = [cell.strip() for cell in cells]
        if any(cells):
            yield Row(number, cells)


def _delimiter(sample: list[str]) -> str:
    """The one that most lines hold, not counting decimal commas."""
    bare = [re.sub(r"(?<=\d),(?=\d)", "", line.strip()) for line in sample]
    return max("\t;|,", key=lambda delimiter: sum(delimiter in line for line in bare))


def _word_column(sample: list[Row]) -> int:
    for row in sample[:_MAX_HEADING_ROWS]:
        named = [column for column, cell in enumerate(row.cells) if fold(cell) in _WORD_HEADS]
        if named and sum(map(bool, row.cells)) > 1:
            return named[0]
    counts = Counter(n for row in sample for n, cell in enumerate(row.cells) if _RUSSIAN.search(cell))
    return min((column for column in counts if 2 * counts[column] > max(counts.values())), default=0)


def _heading_length(sample: list[Row], words: int) -> int:
    """How many rows on top are titles and a header. In doubt a row is a word, for a lost word is worse."""
    titles = 0
    for index, row in enumerate(sample[:_MAX_HEADING_ROWS]):
        if _has_number(row):
            break
        if _is_header(row, words, is_on_top=index == titles and len(sample) > 1):
            return index + 1
        if index == titles and (rest := sample[index + 1 :]) and _is_title(row, rest, words):
            titles += 1
    return titles


def _is_header(row: Row, words: int, is_on_top: bool) -> bool:
    """Further down a plain list, «слово» is a word like any other."""
    names_words = fold(row.cell(words)) in _WORD_HEADS
    if sum(map(bool, row.cells)) == 1:
        return names_words and is_on_top
    return names_words or any(map(_names_frequency, row.cells))


def _is_title(row: Row, rest: list[Row], words: int) -> bool:
    text = row.cell(words)
    if all(map(_has_number, rest)):
        return not text.islower() or sum(bool(_RUSSIAN.search(cell)) for cell in row.cells) > 1
    if text.islower():
        return False
    stands_apart = rest[0].line > row.line + 1
    others = [each.cell(words) for each in rest if fold(each.cell(words)) not in _WORD_HEADS]
    return " " in text or (stands_apart and all(map(str.islower, others)))


def _has_number(row: Row) -> bool:
    return any(map(_NUMERIC.fullmatch, row.cells))


def _names_frequency(cell: str) -> bool:
    return _FREQUENCY_HEADS.match(cell.lower()) is not None


def _frequency_column(header: list[str], body: list[Row], words: int) -> int | None:
    """The column that the header names or, failing that, the first of numbers that does not count rows."""
    for column, name in enumerate(header):
        if column != words and _names_frequency(name):
            return column
    width = max((len(row.cells) for row in body), default=0)
    for column in chain(range(words + 1, width), range(words)):
        cells = [row.cell(column) for row in body if row.cell(column)]
        numbers = list(filter(_NUMERIC.fullmatch, cells))
        counts_rows = column < words and numbers[:3] in (["0", "1", "2"], ["1", "2", "3"])
        if numbers and 2 * len(numbers) >= len(cells) and not counts_rows:
            return column
    return None


def _record(row: Row, words: int, frequencies: int | None, is_named: bool) -> WordRow:
    word, frequency = row.cell(words), row.cell(frequencies)
    if is_named:
        return WordRow(row.line, word, frequency)
    others = [cell for column, cell in enumerate(row.cells) if cell and column not in (words, frequencies)]
    if frequencies is None and word and any(cell.isalpha() and _RUSSIAN.match(cell) for cell in others):
        raise Unreadable(row.line, "it holds several words; put one on each line, or name the columns")
    # кот,4,5 is a decimal comma that was taken for a delimiter.
    if frequencies == 1 and len(row.cells) == 3 and frequency.isdecimal() and row.cells[2].isdecimal():
        frequency += "," + row.cells[2]
    return WordRow(row.line, word, frequency)
