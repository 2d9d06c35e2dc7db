"""Ids, and the partitions that they belong to.

A key's hash tag names a partition. All that one change touches shares a tag, and so one Cluster slot.
"""

import re
import secrets

PARTITIONS = range(64)

_ID = re.compile("[0-9a-f]{32}")


def new_id(beside: str | None = None) -> str:
    """128 random bits. With `beside`, the first eight are that id's, so the two share a partition."""
    fresh = secrets.token_hex(16)
    return beside[:2] + fresh[2:] if beside else fresh


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def id_ending(text: str) -> str:
    """The id with which a key, or a queue's member, ends."""
    return text[-32:]


class Partitions:
    """The names of keys in one family of partitions."""

    def __init__(self, prefix: str) -> None:
        self.tags = [f"{{{prefix}{partition}}}" for partition in PARTITIONS]

    def key(self, id: str, name: str) -> str:
        """A key in the partition of this id."""
        return f"{self.tags[int(id[:2], 16) % len(PARTITIONS)]}:{name}"

    def keys(self, name: str) -> list[str]:
        """The key of this name in each partition."""
        return [f"{tag}:{name}" for tag in self.tags]


GAME_PARTITIONS, USER_PARTITIONS = Partitions("p"), Partitions("u")
