"""Named structs stored as JSON. A field that this server does not know is refused, and so never dropped."""

from typing import TypeVar

import msgspec

from slovesa_game.errors import NewerFormat

Shape = TypeVar("Shape")


class Document(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A field with its default is not stored, so a default must never change."""


def decode(decoder: "msgspec.json.Decoder[Shape]", raw: bytes) -> Shape:
    try:
        return decoder.decode(raw)
    except msgspec.ValidationError as error:
        if "unknown field" in str(error):
            raise NewerFormat from None
        raise


encode = msgspec.json.encode
