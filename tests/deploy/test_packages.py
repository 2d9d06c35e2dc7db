"""Slovesa as pip installs it, away from the checkout. The git URL gives the last commit."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import processes
from tests.support.contract import ROOT
from tests.support.playing import Match

pytestmark = pytest.mark.slow

UV = Path(sys.executable).with_name("uv")


def wheel(folder):
    subprocess.run([UV, "build", "--quiet", "--out-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_package_plays_both_games(source, tmp_path):
    bin = tmp_path / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", bin.parent], check=True)
    subprocess.run([bin / "pip", "install", "--quiet", source(tmp_path)], check=True)
    with processes.serve(tmp_path / "data", program=[bin / "slovesa"]) as service:
        assert service.client.get("/web/main.js").ok
        for kind in ("erudit", "balda"):
            match = Match(service.client, kind=kind, players=[{"name": "Аня"}, {"bot": "easy"}])
            assert match.play_out()["result"]["winners"]
