"""Finding the dictionaries in an operator's folder."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from slovesa_common.errors import StartupError
from slovesa_common.fields import DICTIONARY_ID

MAX_DICTIONARIES = 100
STANDARD = "standard"

_TEXT_SUFFIXES = (".txt", ".csv", ".tsv")
_FILE_NAME = re.compile(r"(.+)\.(?:txt|csv|tsv|dic|json)(?:\.gz)?", re.IGNORECASE | re.DOTALL)
# Hidden files, and the lock files of office programs.
_IGNORED_PREFIXES = (".", "~$")


@dataclass
class Folder:
    files: dict[str, Path] = field(default_factory=dict)
    """Each dictionary's file, by its id."""
    faults: dict[Path, str] = field(default_factory=dict)
    """Why each of the other files is left out."""


def is_required(path: Path) -> bool:
    """Whether a fault in this file stops the start. A .json or a .gz may be in the folder for another use."""
    return path.suffix.lower() in _TEXT_SUFFIXES


def list_folder(directory: Path) -> Folder:
    try:
        paths = sorted(directory.iterdir(), key=lambda path: (not is_required(path), path))
    except OSError as error:
        raise StartupError(f"The dictionary folder {directory} cannot be read: {error.strerror}.") from None
    folder = Folder()
    for path in paths:
        if path.name.startswith(_IGNORED_PREFIXES):
            continue
        match = _FILE_NAME.fullmatch(path.name)
        name = unicodedata.normalize("NFC", match[1]) if match else None  # macOS keeps й decomposed
        if name is None:
            folder.faults[path] = f"{path}: a dictionary's name ends with .txt, .csv, .tsv, .dic or .json."
        elif fault := _fault(path, name, folder.files):
            folder.faults[path] = fault
        else:
            folder.files[name] = path
    return folder


def _fault(path: Path, name: str, files: dict[str, Path]) -> str | None:
    if not (name.isprintable() and re.fullmatch(DICTIONARY_ID, name)):
        return f"{path}: a dictionary's name is 1 to 64 printable characters, with no slash."
    if name == STANDARD:
        return f"{path}: the name is taken. Rename the file, or give it to --add-words."
    if name in files:
        return f"{files[name]} and {path} would both be the dictionary «{name}». Rename one."
    if len(files) >= MAX_DICTIONARIES:
        return f"{path} is one dictionary too many; the limit is {MAX_DICTIONARIES}."
    return None
