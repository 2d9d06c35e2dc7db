"""The backup file: gzip around a heading, records of Redis's keys, and an empty record to end them.

A key may come more than once, and its last record counts.
"""

import gzip
import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from slovesa_common.errors import StartupError

_HEADING = b"Slovesa backup, format 1\n"
# The lengths of the key and of the dump, and the expiry.
_PREFIX = struct.Struct(">IIq")
_END = bytes(_PREFIX.size)


class Record(NamedTuple):
    key: bytes
    dump: bytes
    """What Redis's DUMP gives. Empty if the key was deleted."""
    expires_at: int
    """In Unix milliseconds; 0 for never."""


def write(file: IO[bytes], records: Iterable[Record]) -> None:
    with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file) as packed:
        packed.write(_HEADING)
        for key, dump, expires_at in records:
            packed.write(_PREFIX.pack(len(key), len(dump), expires_at) + key + dump)
        packed.write(_END)


def read(file: IO[bytes]) -> Iterator[Record]:
    file.seek(0)
    try:
        with gzip.GzipFile(mode="rb", fileobj=file) as packed:
            if packed.read(len(_HEADING)) != _HEADING:
                raise gzip.BadGzipFile
            while (prefix := packed.read(_PREFIX.size)) != _END:
                key_length, dump_length, expires_at = _PREFIX.unpack(prefix)
                yield Record(packed.read(key_length), packed.read(dump_length), expires_at)
            packed.read()  # gzip checks its sum at the end
    except (gzip.BadGzipFile, EOFError, zlib.error, struct.error):
        raise StartupError("The file is not a whole backup made by `slovesa backup`.") from None
