"""Frequencies as spreadsheets of any country write them."""

import re

_MISSING = {"", "-", "–", "—", "na", "n/a", "#n/a", "#н/д", "нет", "nan", "none", "null"}
_PADDING = re.compile(r"[\s'’%+]")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_HUNDREDS = re.compile(r"[1-9]\d\d")
_PLAIN = re.compile(r"(?:\d{1,20}\.?\d{0,20}|\.\d{1,20})(?:e-?\d{1,2})?")


def group_mark(cells: list[str]) -> str:
    """The mark that parts thousands in this column, if any."""
    marked = [cell for cell in cells if "," in cell or "." in cell]
    for cell in marked:
        grouped = _GROUPED.match(cell)
        if grouped and cell.count(",") + cell.count(".") > 1:  # 1,234,567 or 1.234,5
            return grouped[1]
    # 1,234 alone may be a fraction. It is not if all the marked numbers look so, and others are like 567.
    if marked and all(map(_GROUPED.fullmatch, marked)) and any(map(_HUNDREDS.fullmatch, cells)):
        return marked[0][-4]
    return ""


def parse_frequency(cell: str, group_mark: str) -> float | None:
    """0 where the cell says that there is none; None where it is not a frequency."""
    text = _PADDING.sub("", cell.lower())
    if text in _MISSING:
        return 0.0
    text = text.replace(group_mark, "").replace(",", ".")
    return float(text) if _PLAIN.fullmatch(text) else None
