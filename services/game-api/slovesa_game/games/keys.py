"""The names of keys and channels.

A key's hash tag is one of 64 partitions. All that one change touches shares a tag, and so one Cluster slot.
"""

import re
import secrets

PARTITIONS = range(64)
HEARTBEAT = "slovesa:heartbeat"
# Carries the id of each game in which a bot's turn has come.
BOTS_CHANNEL = "slovesa:bots"

_GAME_ID = re.compile("[0-9a-f]{32}")


def new_game_id(receipt: str | None) -> str:
    """128 random bits. With a receipt, the first eight are the receipt's, so that a retry looks beside it."""
    fresh = secrets.token_hex(16)
    return receipt[:2] + fresh[2:] if receipt else fresh


def is_game_id(text: str) -> bool:
    return bool(_GAME_ID.fullmatch(text))


def partition_of(game_id: str) -> int:
    return int(game_id[:2], 16) % len(PARTITIONS)


def game(game_id: str) -> str:
    return f"{{p{partition_of(game_id)}}}:game:{game_id}"


def events(game_id: str) -> str:
    return f"{{p{partition_of(game_id)}}}:events:{game_id}"


def receipt(game_id: str, name: str | None) -> str:
    return f"{{p{partition_of(game_id)}}}:receipt:{name}"


def due(partition: int) -> str:
    return f"{{p{partition}}}:due"


def lobby(partition: int, kind: str | None = None) -> str:
    return f"{{p{partition}}}:lobby" + (f":{kind}" if kind else "")


def channel(game_id: str) -> str:
    return f"slovesa:game:{game_id}"
