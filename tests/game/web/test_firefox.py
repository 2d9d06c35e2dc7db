"""The main path in the system's Firefox. Puppeteer drives it: Playwright works only with its own build."""

import json
import shutil
import subprocess

import pytest

from tests.support.contract import ROOT

pytestmark = pytest.mark.clients


def test_a_guest_plays_both_games_and_finds_them_at_home(game_api, api, worker):
    program = shutil.which("firefox")
    assert program, "firefox is not on PATH"
    command = ["node", ROOT / "tools/page/play-in-firefox.js", program, game_api.url]
    run = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert run.returncode == 0, run.stderr
    seen = json.loads(run.stdout)
    erudit, balda = (api.get(f"/v1/games/{seen[kind]}").json() for kind in ("erudit", "balda"))

    assert "firefox" in seen["browser"].lower()
    assert seen["errors"] == []
    assert (erudit["status"], erudit["version"]) == ("active", 3)
    assert balda["status"] == "finished"
    assert seen["board"] == "".join(balda["board"]).replace(".", "")
    assert seen["scores"] == [str(player["score"]) for player in balda["players"]]
    assert seen["reviewed"] == balda["version"] - 1
    assert seen["listed"] == ["Erudit", "Balda"]
