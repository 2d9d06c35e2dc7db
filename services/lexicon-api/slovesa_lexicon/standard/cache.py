"""The built word list, kept in the user's cache folder."""

import hashlib
import logging
import secrets
import sys
import zlib
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from slovesa_lexicon import entries, morphology
from slovesa_lexicon.standard import word_lists
from slovesa_lexicon.standard.build import Built
from slovesa_lexicon.standard.build_process import build_packed, unpack

_PACKAGES = ("slovesa", "pymorphy3", "pymorphy3-dicts-ru", "dawg2", "wordfreq", "wiki-ru-wordnet")
# A few, so that two installed versions do not evict each other.
_FILES_KEPT = 4

log = logging.getLogger(__name__)


def load_or_build() -> Built:
    path = user_cache_path("slovesa") / f"standard-{_fingerprint()}.bin"
    with suppress(OSError, zlib.error, msgspec.DecodeError):
        return unpack(path.read_bytes())

    print("Building the standard dictionary (once, in under a minute)...", file=sys.stderr, flush=True)
    content = build_packed()
    try:
        _store(path, content)
    except OSError as error:
        log.warning("The dictionary cannot be cached, so each start will build it again: %s", error)
    built = unpack(content)
    print(f"Built {len(built.words):,} words.", file=sys.stderr, flush=True)
    return built


def _fingerprint() -> str:
    """A hash of all the inputs of the build: packages, lists and code."""
    code = [*Path(__file__).parent.glob("*.py"), Path(morphology.__file__), Path(entries.__file__)]
    # The definitions are read at each start, and are no part of the build.
    lists = [path for path in word_lists.FOLDER.glob("*.txt") if path.stem != "definitions"]
    digest = hashlib.sha256(" ".join(map(_version, _PACKAGES)).encode())
    for path in [*sorted(code), *sorted(lists)]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _version(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:
        return "absent"


def _store(path: Path, content: bytes) -> None:
    """Write to a temporary name and rename, so that no process ever reads half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{secrets.token_hex(4)}.draft")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(FileNotFoundError):  # another process is deleting old files too
        for old in sorted(path.parent.glob("standard-*"), key=lambda each: each.stat().st_mtime)[
            :-_FILES_KEPT
        ]:
            old.unlink()
