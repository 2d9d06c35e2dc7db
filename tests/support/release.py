"""The last release, taken from this repository's history and installed beside the present code."""

import subprocess
import sys
from functools import cache
from pathlib import Path

from slovesa.redis_program import find_redis
from tests.support.contract import ROOT

COMMIT = "e30a9f0"
FOLDER = ROOT / ".tools" / f"release-{COMMIT}"


@cache
def release_python():
    """The Python of a virtualenv that has it, with the dependencies that it pinned."""
    python, is_installed = FOLDER / ".venv" / "bin" / "python", FOLDER / "installed"
    if not is_installed.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True)
        subprocess.run(["tar", "-x"], cwd=FOLDER, input=archive.stdout, check=True)
        uv = Path(sys.executable).with_name("uv")
        for command in (
            ["venv", "--clear", "--python", sys.executable, ".venv"],
            ["pip", "install", "--compile-bytecode", "--python", python, "-c", "constraints.txt", "."],
        ):
            subprocess.run([uv, "--quiet", *command], cwd=FOLDER, check=True)
        is_installed.touch()
    return python


def release_command():
    """Its `slovesa`."""
    # A cache of its own, or each version would replace the other's dictionary.
    settings = [f"XDG_CACHE_HOME={FOLDER / 'cache'}", f"PATH={find_redis().parent}:/usr/bin:/bin"]
    return ["env", *settings, str(release_python()), "-m", "slovesa"]
