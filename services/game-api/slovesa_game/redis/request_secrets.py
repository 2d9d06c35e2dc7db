"""Idempotency for requests that do not change a game, whose receipts are stored with the change itself."""

import secrets

from slovesa_game.caller import digest
from slovesa_game.idempotency import RECEIPT_MS, IdempotentRequest
from slovesa_game.redis.connection import Connection
from slovesa_game.redis.ids import GAME_PARTITIONS


def request_secret(connection: Connection, request: IdempotentRequest) -> str:
    """A secret that is the same for every repeat of a request. Its ids and tokens are derived from it."""
    if request.receipt_name is None:
        return request.key
    key = GAME_PARTITIONS.key(request.receipt_name, f"salt:{request.receipt_name}")
    own = f"{request.fingerprint}:{secrets.token_hex(16)}"
    (earlier,) = connection.each([("SET", key, own, "NX", "GET", "PX", RECEIPT_MS)], durable=True)
    fingerprint, salt = (earlier.decode() if earlier else own).split(":")
    request.require_same(fingerprint)
    return digest(f"{request.key}\n{salt}")
