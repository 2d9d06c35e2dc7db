"""Reading a request into a schema, with every fault turned into a problem."""

import codecs
from collections.abc import Iterator
from typing import Any, NoReturn

import msgspec
from flask import Request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from slovesa_common.fields import bilingual
from slovesa_common.problems import MALFORMED_REQUEST, MAX_BODY_BYTES, TOO_LARGE, invalid, invalid_fields
from slovesa_common.text import Text

MAX_NESTING = 10
_PARSED = "slovesa.body"

_TOO_DEEP = Text(
    f"JSON may be nested {MAX_NESTING} levels deep at most.",
    f"Вложенность JSON не может превышать {MAX_NESTING} уровней.",
)


def read_json(req: Request) -> object:
    """Read the body as JSON whatever its Content-Type says, so that a bare `curl -d` works."""
    if _PARSED not in req.environ:
        req.environ[_PARSED] = _parse(req)
    return req.environ[_PARSED]


def _parse(req: Request) -> object:
    try:
        raw = req.get_data()
    except OSError:
        raise MALFORMED_REQUEST() from None
    if len(raw) > MAX_BODY_BYTES:
        raise TOO_LARGE()
    try:
        body = msgspec.json.decode(raw.removeprefix(codecs.BOM_UTF8))
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise MALFORMED_REQUEST() from None
    except RecursionError:
        raise invalid("body", _TOO_DEEP) from None
    if _is_too_deep(body):
        raise invalid("body", _TOO_DEEP)
    return body


class Parser(FlaskParser):
    def load_json(self, req: Request, schema: Schema) -> object:
        return read_json(req)

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        (messages,) = error.messages_dict.values()  # webargs files them under the location
        raise invalid_fields(_faults(messages, ()))


def _is_too_deep(body: object) -> bool:
    level = [body]
    for _ in range(MAX_NESTING):
        level = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
        ]
        if not level:
            return False
    return any(isinstance(node, dict | list) for node in level)


def _faults(messages: object, path: tuple[str, ...]) -> Iterator[tuple[str, Text]]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _faults(inner, path if key == "_schema" else (*path, str(key)))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, path)
    else:
        yield ".".join(path) or "body", bilingual(messages if isinstance(messages, str) else str(messages))
