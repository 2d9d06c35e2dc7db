"""The programs of release 1.0.0's manual, unchanged, on that release's SDKs and on the present ones."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.contract import ROOT
from tests.support.processes import clean_environment

pytestmark = pytest.mark.clients

RELEASED = Path(__file__).parent / "1.0.0"
NODE_TOOLS = ROOT / "tools" / "sdk" / "node_modules" / ".bin"


def run(*command, cwd, **settings):
    path = os.pathsep.join([str(Path(sys.executable).parent), str(NODE_TOOLS), os.environ["PATH"]])
    env = clean_environment(no_proxy="127.0.0.1", PATH=path, **settings)
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=["released", "present"])
def project(request, tmp_path_factory):
    """A folder that is laid out as the programs expect."""
    folder = tmp_path_factory.mktemp(request.param)
    shutil.copytree(RELEASED, folder / "docs" / "examples")
    (folder / "build" / "sdk" / "python").mkdir(parents=True)
    for name in ("game", "lexicon"):
        python, typescript = f"build/sdk/python/slovesa_{name}_client", f"build/sdk/typescript/{name}"
        if request.param == "present":
            for part in (python, typescript):
                shutil.copytree(ROOT / part, folder / part)
            continue
        document, config = RELEASED / f"{name}-api.json", ROOT / "tools" / "sdk" / "python.yaml"
        options = ["--path", document, "--output-path", python, "--meta", "none", "--config", config]
        run("openapi-python-client", "generate", *options, cwd=folder)
        run(
            "openapi-ts", "--silent", "--no-log-file", "--input", document, "--output", typescript, cwd=folder
        )
    return folder


@pytest.mark.parametrize("command", [("python", "play.py"), ("tsx", "play.mts")], ids=lambda each: each[1])
def test_a_released_program_plays_both_games(project, command, game_api, lexicon_api, worker):
    program = command[0], f"docs/examples/{command[1]}"
    said = run(*program, game_api.url, lexicon_api.url, cwd=project, PYTHONPATH="build/sdk/python")
    for kind in ("erudit", "balda"):
        assert f"{kind}: refused with off_board" in said
        assert f"{kind}: finished" in said
    assert "кошки: inflected, play кошка" in said


def test_the_released_typescript_program_compiles_strictly(project):
    options = ["--strict", "--noEmit", "--module", "esnext", "--moduleResolution", "bundler"]
    types = ["--target", "es2022", "--types", "node", "--typeRoots", NODE_TOOLS.parent / "@types"]
    assert "sdk.gen.ts" in run("tsc", *options, *types, "--listFiles", "docs/examples/play.mts", cwd=project)
