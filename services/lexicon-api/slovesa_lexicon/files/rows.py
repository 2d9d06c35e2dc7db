"""A file's text as rows of cells, whatever separates them."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import msgspec

from slovesa_lexicon.files.decoding import MAX_LINE_LENGTH, MAX_LINES, Unreadable, split_lines

SAMPLE_ROWS = 200

_JSON = re.compile(r'\s*(?:\[\s*["\[\]{]|\{\s*["}])')
_WORD_THEN_NUMBER = re.compile(r"([^\t;,|]*[^\t;,|\s\d]) +([-+]?\d[\d\s.,eE+-]*)")
_ONE_NUMBER = re.compile(r"\S+|\d{1,3}(?:\s\d{3})+(?:[.,]\d+)?")
_WORD_THEN_TEXT = re.compile(r"([^\s;,|:]+) *(?::| [-–—] )\s*(.*)")
_NUMBER_AMONG_SPACES = re.compile(r"(?:^|\s)\d[\d.,]*\)?\s")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_DELIMITERS = "\t;|,"


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_rows(text: str) -> Iterator[Row]:
    """Each line is split on its own, so that a stray quote cannot take in the lines after it."""
    if _JSON.match(text):
        yield from _json_rows(text)
        return
    lines = split_lines(text)
    split = _splitter(list(islice((line.strip() for line in lines if _has_data(line)), SAMPLE_ROWS)))
    for number, line in enumerate(lines, 1):
        if _has_data(line) and any(cells := [cell.strip() for cell in split(line)]):
            yield Row(number, cells)


def _has_data(line: str) -> bool:
    bare = line.lstrip()
    return bool(bare) and not bare.startswith(("#", "sep="))


def _splitter(sample: list[str]) -> Callable[[str], list[str]]:
    def most(holds: Callable[[str], object]) -> bool:
        return 2 * sum(bool(holds(line)) for line in sample) > len(sample)

    if most(_WORD_THEN_TEXT.fullmatch):
        return _split_at_definition
    bare = [_DECIMAL_COMMA.sub("", line) for line in sample]
    delimiter = max(_DELIMITERS, key=lambda each: sum(each in line for line in bare))
    if 2 * sum(delimiter in line for line in bare) <= len(sample) and most(_NUMBER_AMONG_SPACES.search):
        # In «кот 1 234» the space may part thousands, but not if another line has «дом 2 41.5».
        matches = [_WORD_THEN_NUMBER.fullmatch(line) for line in sample]
        is_one_number = all(_ONE_NUMBER.fullmatch(match[2]) for match in matches if match)
        if not (is_one_number and most(lambda line: not line[0].isdigit() and line[-1].isdigit())):
            ((width, _),) = Counter(len(line.split()) for line in sample[1:] or sample).most_common(1)
            return partial(_split_at_spaces, width)
    return partial(_split_at_delimiter, delimiter)


def _split_at_definition(line: str) -> list[str]:
    """What follows the word is kept only if it is a number."""
    if match := _WORD_THEN_TEXT.fullmatch(line.strip()):
        return [match[1], "" if any(map(str.isalpha, match[2])) else match[2]]
    return [line]


def _split_at_spaces(width: int, line: str) -> list[str]:
    """In a line with too many cells the first words are a phrase, which must not pass for its first word."""
    cells = [cell.removesuffix(")") for cell in line.split()]
    first = next((n for n, cell in enumerate(cells) if cell[:1].isalpha()), 0)
    last = first + max(len(cells) - width, 0) + 1
    return [*cells[:first], " ".join(cells[first:last]), *cells[last:]]


def _split_at_delimiter(delimiter: str, line: str) -> list[str]:
    if match := _WORD_THEN_NUMBER.fullmatch(line.strip()):
        return list(match.groups())
    if '"' in line:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return line.split(delimiter)


def _json_rows(text: str) -> Iterator[Row]:
    """A list of words, of rows or of objects, or an object keyed by word. Items are counted as lines."""
    try:
        items = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(1, f"it is not whole JSON ({error})") from None
    if isinstance(items, dict):
        lists = [value for value in items.values() if isinstance(value, list)]
        is_wrapper = len(lists) == 1 and all(map(str.isascii, items))  # {"words": [...]}
        pairs = ([word] if isinstance(value, str) else [word, value] for word, value in items.items())
        items = lists[0] if is_wrapper else list(pairs)
    if len(items) > MAX_LINES:
        raise Unreadable(MAX_LINES + 1, f"a file may have {MAX_LINES:,} items at most")
    names = list(islice(items[0], SAMPLE_ROWS)) if items and isinstance(items[0], dict) else []
    if names:
        yield Row(0, names)
    for number, item in enumerate(items, 1):
        values = [item.get(name) for name in names] if isinstance(item, dict) else item
        yield Row(number, [_json_cell(value) for value in (values if isinstance(values, list) else [values])])


def _json_cell(value: object) -> str:
    return str(value)[:MAX_LINE_LENGTH].strip() if type(value) in (str, int, float) else ""
