"""A board of any game as SVG, with no style sheet or script, so that any viewer or converter can show it."""

from collections.abc import Container, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from slovesa_game.rules.board import Cell

_STEP, _GAP, _MARGIN = 40, 3, 8
_FRAME, _INK, _PAPER = "#e2d7c1", "#283044", "#fffaf0"
_NEW_TILE, _IN_LAST_WORD, _STAR = "#0b7a6f", "#2b5560", "#ffd166"
_GROUNDS = {None: "#f8f3e8", "green": "#a9d8a5", "blue": "#9cc7ee", "yellow": "#f7db7d", "red": "#f09c8d"}
_STAR_SHAPE = "M8 3l1.3 3.2 3.5.3-2.7 2.2.8 3.3L8 10.2 5.1 12l.8-3.3-2.7-2.2 3.5-.3z"


class Square(NamedTuple):
    """A tile if it has a letter. Otherwise an empty cell, which may have a colour and a note."""

    letter: str = ""
    value: int | None = None
    is_star: bool = False
    color: str | None = None
    note: str = ""


def draw_board(squares: Sequence[Sequence[Square]], new: Container[Cell], in_words: Container[Cell]) -> str:
    """`new` are the last play's tiles, and `in_words` all the cells of its words."""
    width, height = (count * _STEP - _GAP + 2 * _MARGIN for count in (len(squares[0]), len(squares)))
    picture = Element(
        "svg",
        _attributes(
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width} {height}",
            width=width,
            height=height,
            font_family="Inter, Helvetica, Arial, sans-serif",
            font_weight="bold",
            text_anchor="middle",
        ),
    )
    _add(picture, "rect", width=width, height=height, rx=12, fill=_FRAME)
    for row, line in enumerate(squares):
        for col, square in enumerate(line):
            place = f"translate({_MARGIN + col * _STEP} {_MARGIN + row * _STEP})"
            group, cell = _add(picture, "g", id=f"cell-{row}-{col}", transform=place), Cell(row, col)
            if square.letter:
                _draw_tile(
                    group, square, _NEW_TILE if cell in new else _IN_LAST_WORD if cell in in_words else _INK
                )
            else:
                _draw_empty(group, square)
    return tostring(picture, encoding="unicode")


def _draw_tile(group: Element, square: Square, fill: str) -> None:
    _draw_ground(group, fill)
    _add(group, "text", square.letter.upper(), x=18, y=26, font_size=21, fill=_PAPER)
    if square.value is not None:
        _add(group, "text", str(square.value), x=35, y=34, font_size=8, text_anchor="end", fill=_PAPER)
    if square.is_star:
        _add(group, "path", d=_STAR_SHAPE, transform="translate(-1 -1)", fill=_STAR)


def _draw_empty(group: Element, square: Square) -> None:
    _draw_ground(group, _GROUNDS[square.color])
    if square.note:
        _add(group, "text", square.note, x=18.5, y=23, font_size=12, fill=_INK, fill_opacity=0.7)


def _draw_ground(group: Element, fill: str) -> None:
    _add(group, "rect", width=_STEP - _GAP, height=_STEP - _GAP, rx=6, fill=fill)


def _add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    child = SubElement(parent, tag, _attributes(**attributes))
    child.text = text
    return child


def _attributes(**attributes: object) -> dict[str, str]:
    return {name.replace("_", "-"): str(value) for name, value in attributes.items()}
