"""The words and their frequencies in a table of unknown layout."""

import re
from itertools import chain, islice
from typing import NamedTuple

from slovesa_lexicon.files.columns import RUSSIAN, Columns, find_columns
from slovesa_lexicon.files.decoding import Unreadable
from slovesa_lexicon.files.rows import SAMPLE_ROWS, Row, read_rows

# A stress written as an apostrophe after its vowel, and Hunspell's flags after a slash.
_ANNOTATION = re.compile(r"(?<=[аеёиоуыэюя])['’`]|/[!-~]*$", re.IGNORECASE)


class WordRow(NamedTuple):
    line: int
    word: str
    frequency: str


def read_table(text: str) -> tuple[Columns, list[WordRow]]:
    rows = read_rows(text)
    sample = list(islice(rows, SAMPLE_ROWS))
    columns = find_columns(sample)
    return columns, [_word_row(row, columns) for row in chain(sample[len(columns.heading) :], rows)]


def _word_row(row: Row, columns: Columns) -> WordRow:
    word, frequency = _bare(row.cell(columns.words)), row.cell(columns.frequencies)
    if columns.frequencies is None and word and not columns.are_named:
        others = (_bare(cell) for cell in row.cells)
        if any(cell != word and cell.isalpha() and RUSSIAN.match(cell) for cell in others):
            raise Unreadable(row.line, "it holds several words; put one on each line, or name the columns")
    # кот,4,5 is a decimal comma that was taken for a delimiter, unless a header names three columns.
    is_split_number = columns.frequencies == 1 and len(row.cells) == 3 and row.cells[2].isdecimal()
    if is_split_number and frequency.isdecimal() and not (columns.heading and columns.heading[-1].cell(2)):
        frequency += "," + row.cells[2]
    return WordRow(row.line, word, frequency)


def _bare(cell: str) -> str:
    return cell if cell.isalpha() else _ANNOTATION.sub("", cell)
