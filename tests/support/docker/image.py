"""Following a Dockerfile, with a folder for the image's root and a new virtualenv for its Python."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from string import Template

from tests.support.contract import ROOT
from tests.support.processes import clean_environment

_UV = Path(sys.executable).with_name("uv")


def unprivileged(program):
    """`nobody`, if we are root and that user can run the program. Otherwise it runs as we do."""
    with suppress(OSError):
        subprocess.run([program, "-V"], user="nobody", cwd="/", capture_output=True)
        return "nobody"
    return None


def base_python():
    return next(filter(unprivileged, [sys._base_executable, "/usr/bin/python3.11"]), sys._base_executable)


class Image:
    def __init__(self, dockerfile, folder):
        self.root, self._folder = folder / "root", folder
        self._context = _build_context(folder / "context")
        self.stages = []
        self.user = self.command = None
        for line in (ROOT / dockerfile).read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                instruction, rest = line.split(" ", 1)
                getattr(self, f"_{instruction.lower()}")(
                    re.sub(r"(?<![^ =])(?=/opt|/src)", str(self.root), rest)
                )

    def packages(self):
        return {each.name.split("-")[0] for each in self.root.glob("opt/**/*.dist-info")}

    def _from(self, rest):
        if self.stages:  # nothing of the stage before may be reached, except by COPY
            self.root.rename(self._folder / self.stages[-1])
        self.stages.append(rest.partition(" AS ")[2])
        base = self.root / "usr" / "local"
        subprocess.run([_UV, "venv", "--quiet", "--seed", "--python", base_python(), base], check=True)
        self.env, self._directory = {"PATH": f"{base}/bin:/usr/bin:/bin"}, self.root

    def _workdir(self, path):
        self._directory = Path(path)
        self._directory.mkdir()

    def _env(self, rest):
        self.env |= dict(pair.split("=") for pair in Template(rest).substitute(self.env).split())

    def _copy(self, rest):
        *sources, target = rest.split()
        if sources[0].startswith("--from="):
            stage = self._folder / sources.pop(0).removeprefix("--from=")
            sources = [stage / Path(each).relative_to(self.root) for each in sources]
        for source in (self._context / each for each in sources):
            if source.is_dir():
                shutil.copytree(source, self._directory / target, symlinks=True)
            else:
                shutil.copy(source, self._directory / target)

    def _run(self, command):
        subprocess.run(
            command, shell=True, cwd=self._directory, env=clean_environment(**self.env), check=True
        )

    def _user(self, name):
        self.user = name

    def _expose(self, port):
        self.port = int(port)

    def _cmd(self, command):
        self.command = json.loads(command)


def _build_context(folder):
    """What `.dockerignore` lets through: it shuts out everything, and then names the exceptions."""
    folder.mkdir(parents=True)
    for name in re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    return folder
