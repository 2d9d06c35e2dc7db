"""What is stored, and its JSON. Dataclasses are objects; named tuples are arrays, to keep events small."""

import secrets
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from slovesa_game.errors import NEWER_FORMAT
from slovesa_game.kinds import KINDS
from slovesa_game.rules.events import Entry
from slovesa_game.rules.game import Game

FORMAT = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """A game with what surrounds it on the server: its name, and who may sit at it."""

    format: int = FORMAT
    id: str
    created_at: int
    dictionary_version: str
    hints: bool
    listed: bool
    seed: int | None
    invite: str | None
    token_hashes: tuple[str | None, ...]
    game: Game


class Receipt(NamedTuple):
    """What a request with an idempotency key did. With that key, `salt` gives its tokens again."""

    fingerprint: str
    game_id: str
    version: int
    seats: tuple[int, ...] = ()
    salt: str = ""


class _Written(NamedTuple):
    write_id: str
    entry: Entry


class _Head(msgspec.Struct):
    format: int


def _variant(_: type, options: dict[str, Any]) -> object:
    if options["kind"] not in KINDS:
        raise NEWER_FORMAT()
    return msgspec.convert(options, KINDS[options["kind"]].variant)


_head = msgspec.json.Decoder(_Head)
_table = msgspec.json.Decoder(Table, dec_hook=_variant)
_written = msgspec.json.Decoder(_Written)
_receipt = msgspec.json.Decoder(Receipt)

dump = msgspec.json.encode
load_receipt = _receipt.decode


def load_table(raw: bytes) -> Table:
    if _head.decode(raw).format > FORMAT:
        raise NEWER_FORMAT()
    return _table.decode(raw)


def dump_entry(entry: Entry) -> bytes:
    """Never the same bytes twice, so that the script can tell its own write from a rival's."""
    return dump(_Written(secrets.token_hex(8), entry))


def load_entry(raw: bytes) -> Entry:
    return _written.decode(raw).entry
