"""Frequencies as spreadsheets of any country write them."""

import re

from slovesa_lexicon.files.decoding import Unreadable
from slovesa_lexicon.files.table import WordRow

_MISSING = {"", "-", "–", "—", "na", "n/a", "#n/a", "#н/д", "нет", "nan", "none", "null"}
_PADDING = re.compile(r"[\s'’%+]")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_WHOLE = re.compile(r"[1-9]\d{0,2}")
_PLAIN = re.compile(r"(?:\d{1,20}\.?\d{0,20}|\.\d{1,20})(?:e-?\d{1,2})?")


def group_mark(records: list[WordRow]) -> str:
    """The mark that parts thousands in the frequencies, if any."""
    marked = [record for record in records if "," in record.frequency or "." in record.frequency]
    for _, _, cell in marked:
        grouped = _GROUPED.match(cell)
        if grouped and cell.count(",") + cell.count(".") > 1:  # 1,234,567 or 1.234,5
            return grouped[1]
    decimal_marks = {
        mark for _, _, cell in marked if not _GROUPED.fullmatch(cell) for mark in ",." if mark in cell
    }
    if len(decimal_marks) == 1:  # beside 12.5, the comma of 1,200 parts thousands
        return "," if "." in decimal_marks else "."
    # If all are like 1,234, either reading puts them in the same order, but not beside a plain 567.
    could_be_thousands = marked and all(_GROUPED.fullmatch(record.frequency) for record in marked)
    if could_be_thousands and any(_WHOLE.fullmatch(record.frequency) for record in records):
        line, _, cell = marked[0]
        raise Unreadable(line, f"«{cell}» may be thousands or a fraction; write thousands with no mark")
    return ""


def parse_frequency(cell: str, group_mark: str) -> float | None:
    """0 where the cell says that there is none; None where it is not a frequency."""
    text = _PADDING.sub("", cell.lower())
    if text in _MISSING:
        return 0.0
    text = text.replace(group_mark, "").replace(",", ".")
    return float(text) if _PLAIN.fullmatch(text) else None
