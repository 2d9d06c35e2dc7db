"""Finding the dictionaries in an operator's folder."""

import logging
import re
import unicodedata
from pathlib import Path

from slovesa_common.errors import StartupError
from slovesa_common.fields import DICTIONARY_ID

MAX_DICTIONARIES = 100
STANDARD = "standard"

_SUFFIXES = (".txt", ".csv", ".tsv")
# Hidden files, and the lock files of office programs.
_NOT_OURS = (".", "~$")

log = logging.getLogger(__name__)


def dictionary_files(folder: Path) -> dict[str, Path]:
    """Each dictionary's file, by its id."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise StartupError(f"The dictionary folder {folder} cannot be read: {error.strerror}.") from None
    files: dict[str, Path] = {}
    for path in paths:
        if path.name.startswith(_NOT_OURS):
            continue
        if path.suffix.lower() not in _SUFFIXES:
            log.warning("%s is left out: a dictionary's name ends with %s", path, " or ".join(_SUFFIXES))
            continue
        name = unicodedata.normalize("NFC", path.stem)  # macOS keeps й decomposed
        if not (name.isprintable() and re.fullmatch(DICTIONARY_ID, name)):
            raise StartupError(f"{path}: a dictionary's name is 1 to 64 printable characters, with no slash.")
        if name == STANDARD:
            raise StartupError(f"{path}: the name is taken. Rename the file, or give it to --add-words.")
        if name in files:
            raise StartupError(f"{files[name]} and {path} would both be the dictionary «{name}». Rename one.")
        files[name] = path
    if len(files) > MAX_DICTIONARIES:
        raise StartupError(f"{folder} holds {len(files)} dictionaries; the limit is {MAX_DICTIONARIES}.")
    if not files:
        log.warning("%s holds no dictionary", folder)
    return files
