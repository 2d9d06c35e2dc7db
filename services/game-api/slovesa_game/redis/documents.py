"""Named structs stored as JSON. A field that this server does not know is refused, and so never dropped."""

from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

import msgspec

from slovesa_game.errors import NewerFormat

Shape = TypeVar("Shape")


class Document(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A field with its default is not stored, so a default must never change."""


Stored = TypeVar("Stored", bound=Document)


def copy_into(shape: type[Stored], value: object) -> Stored:
    """Only the struct's own fields are taken, so a new field of the value changes nothing that is stored."""
    return shape(*_getter(shape)(value))


@cache
def _getter(shape: type[Document]) -> "attrgetter[Any]":
    return attrgetter(*shape.__struct_fields__)


def decode(decoder: "msgspec.json.Decoder[Shape]", raw: bytes) -> Shape:
    try:
        return decoder.decode(raw)
    except msgspec.ValidationError as error:
        if "unknown field" in str(error):
            raise NewerFormat from None
        raise


encode = msgspec.json.encode
