"""Finding a Redis server to run, or getting one."""

import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from slovesa_common.errors import StartupError


def find_redis() -> Path:
    if found := _on_path("redis-server", "valkey-server"):
        return found
    prefix = user_cache_path("slovesa") / "redis"
    program = prefix / "bin" / "redis-server"
    if not program.exists() and (conda := _on_path("micromamba", "mamba", "conda")):
        _install(conda, prefix)
    if not program.exists():
        raise StartupError(
            f"No redis-server or valkey-server was found. Install one: {_install_command()}\n"
            "Without root, put micromamba, mamba or conda on the path, and Slovesa installs one by itself."
        )
    return program


def _on_path(*names: str) -> Path | None:
    return next((Path(found) for name in names if (found := shutil.which(name))), None)


def _install(conda: Path, prefix: Path) -> None:
    print(f"Installing Redis from conda-forge into {prefix}", file=sys.stderr, flush=True)
    shutil.rmtree(prefix, ignore_errors=True)  # what an interrupted install left
    channel = ["--override-channels", "--channel", "conda-forge"]
    command = [str(conda), "create", "--yes", "--quiet", "--prefix", str(prefix), *channel, "redis-server"]
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False)


def _install_command() -> str:
    if sys.platform == "darwin":
        return "brew install redis"
    if shutil.which("dnf"):
        return "sudo dnf install valkey"
    if shutil.which("pacman"):
        return "sudo pacman -S valkey"
    return "sudo apt-get install redis-server"
