"""The headers that routes read, and how the document describes them."""

import msgspec
from flask import request

from slovesa_common.parsing import read_json
from slovesa_common.problems import invalid
from slovesa_common.text import Text
from slovesa_game.games.access import Attempt
from slovesa_game.limits import MAX_KEY_LENGTH, MIN_KEY_LENGTH

SECURITY_SCHEMES = {
    "seatToken": {
        "type": "http",
        "scheme": "bearer",
        "description": "A seat's token, from creating or joining.",
    }
}
WITH_TOKEN: list[dict[str, list[str]]] = [{"seatToken": []}]
WITH_OR_WITHOUT_TOKEN = [*WITH_TOKEN, {}]

IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Random and secret, such as a UUID. The same request with the same key changes nothing,"
    " and succeeds again for at least 24 hours.",
    "schema": {"type": "string", "minLength": MIN_KEY_LENGTH, "maxLength": MAX_KEY_LENGTH},
}
IF_NONE_MATCH = {
    "name": "If-None-Match",
    "in": "header",
    "description": "The ETag of an earlier answer.",
    "schema": {"type": "string"},
}

_KEY_LENGTH = Text(
    f"Its length must be from {MIN_KEY_LENGTH} to {MAX_KEY_LENGTH}.",
    f"Допустимая длина — от {MIN_KEY_LENGTH} до {MAX_KEY_LENGTH}.",
)


def bearer_token() -> str | None:
    """Basic is a proxy's business. Anything else that is not a good token is a bad one, and not a watcher."""
    header: str = request.environ.get("HTTP_AUTHORIZATION", "")
    scheme, _, token = header.partition(" ")
    if not header or scheme.lower() == "basic":
        return None
    return token.strip() if scheme.lower() == "bearer" else ""


def attempt(token: str | None = None) -> Attempt:
    """This request, as one of those that share its idempotency key, route, game and token."""
    key = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is None:
        return Attempt.single()
    if not MIN_KEY_LENGTH <= len(key) <= MAX_KEY_LENGTH:
        raise invalid("Idempotency-Key", _KEY_LENGTH)
    body = msgspec.json.encode(read_json(request), order="sorted")
    return Attempt.repeatable(key, f"{request.path}\n{token}", body)
