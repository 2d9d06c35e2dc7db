"""Tokens, invites and idempotency keys. Only hashes of tokens and keys are stored."""

import hashlib
import hmac
import secrets
from base64 import urlsafe_b64encode
from typing import NamedTuple

from slovesa_game.errors import KEY_REUSED, UNAUTHORIZED, WRONG_INVITE
from slovesa_game.games.stored.codec import Receipt, Table


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def find_seat(table: Table, token: str | None) -> int | None:
    wanted = digest(token or "")
    seats = [seat for seat, each in enumerate(table.token_hashes) if hmac.compare_digest(each or "", wanted)]
    return seats[0] if seats else None


def require_seat(table: Table, token: str | None) -> int:
    if (seat := find_seat(table, token)) is None:
        raise UNAUTHORIZED()
    return seat


def require_invite(table: Table, invite: str | None) -> None:
    if table.listed or table.invite is None:  # a game that had no open seat is simply full
        return
    if not hmac.compare_digest(digest(table.invite), digest(invite or "")):
        raise WRONG_INVITE()


class Attempt(NamedTuple):
    """A request to change something, which may be one of several with the same key.

    Tokens are derived from the key, so a repeat gets them again although they are stored nowhere.
    """

    key: str
    receipt_name: str | None = None
    fingerprint: str = ""

    @classmethod
    def single(cls) -> "Attempt":
        return cls(secrets.token_hex())

    @classmethod
    def repeatable(cls, key: str, scope: str, body: bytes) -> "Attempt":
        # Keyed, so that a seed in the body cannot be found from its fingerprint.
        fingerprint = hmac.digest(key.encode(), body, "sha256").hex()[:16]
        return cls(key, digest(f"{key}\n{scope}"), fingerprint)

    def receipt(self, game_id: str, version: int, seats: tuple[int, ...] = ()) -> Receipt:
        return Receipt(self.fingerprint, game_id, version, seats, secrets.token_hex(16) if seats else "")

    def require_same(self, receipt: Receipt) -> None:
        if receipt.fingerprint != self.fingerprint:
            raise KEY_REUSED()

    def tokens(self, receipt: Receipt) -> dict[int, str]:
        def token(seat: int) -> str:
            raw = hmac.digest(self.key.encode(), f"{receipt.salt}:{seat}".encode(), "sha256")
            return urlsafe_b64encode(raw[:24]).decode()

        return {seat: token(seat) for seat in receipt.seats}
