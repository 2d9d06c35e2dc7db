"""Answering 304 to a reader whose copy is current."""

from flask import request

IF_NONE_MATCH = {
    "name": "If-None-Match",
    "in": "header",
    "description": "The ETag of an earlier answer.",
    "schema": {"type": "string"},
}
NOT_MODIFIED = {"304": {"description": "The game has not changed."}}

# Apache adds these to the ETag of an answer that it compresses.
_SUFFIXES = ("", "-gzip", "-br", "-deflate", "-zstd")


def has_current_copy(etag: str) -> bool:
    known = request.if_none_match
    return bool(known) and any(known.contains_weak(etag + suffix) for suffix in _SUFFIXES)
