"""The API key that `serve` makes for itself when it is given none."""

import os
import secrets
from pathlib import Path

from slovesa.flags import MIN_API_KEY_LENGTH, keys
from slovesa_common.errors import StartupError


def own_key(path: Path) -> str:
    """The key in this file, which is made at the first start and only its owner can read."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished = path.with_suffix(".new")
        with open(unfinished, "w", opener=lambda name, mode: os.open(name, mode, 0o600)) as file:
            file.write(secrets.token_urlsafe(MIN_API_KEY_LENGTH) + "\n")
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    try:
        return ",".join(keys(path.read_text(encoding="utf-8-sig")))
    except ValueError as error:
        raise StartupError(
            f"The API key in {path} cannot be used: {error}. Delete the file for a new one."
        ) from None
