"""What an operator can set."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    dictionary_dir: Path | None = None
    """Each word file in this folder, such as NAME.txt, is the dictionary NAME."""
    add_words: Path | None = None
    """A file of words to add to `standard`."""
    remove_words: Path | None = None
    """A file of words to remove from `standard`."""
