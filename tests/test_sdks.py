"""The clients that `make sdk` generates, and the manual's two programs that use them."""

import re
import subprocess
import sys
from importlib.resources import files

import pytest

from tests.support.contract import ROOT
from tests.support.processes import clean_environment

pytestmark = pytest.mark.clients

SDK, EXAMPLES = ROOT / "build" / "sdk", ROOT / "docs" / "examples"
NODE_TOOLS, KOTLIN = ROOT / "tools" / "sdk" / "node_modules" / ".bin", ROOT / ".tools" / "clients"


def run(*command):
    env = clean_environment(PYTHONPATH=str(SDK / "python"), no_proxy="127.0.0.1", CONDA_PREFIX=str(KOTLIN))
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "program",
    [(sys.executable, EXAMPLES / "play.py"), (NODE_TOOLS / "tsx", EXAMPLES / "play.mts")],
    ids=["python", "typescript"],
)
def test_a_generated_client_plays_both_games_and_reads_a_refusal(program, game_api, lexicon_api, worker):
    said = run(*program, game_api.url, lexicon_api.url)
    for kind in ("erudit", "balda"):
        assert f"{kind}: refused with off_board" in said
        assert f"{kind}: finished" in said
    assert "кошки: inflected, play кошка" in said


def test_the_typescript_client_and_its_example_compile_strictly():
    assert "sdk.gen.ts" in run(NODE_TOOLS / "tsc", "--project", "tools/sdk", "--listFiles")


def test_no_model_has_a_name_that_a_generator_made_up():
    models = [path.stem for path in SDK.glob("*/**/model*/*.*") if "docs" not in path.parts]
    assert {"new_game", "NewGame"} <= set(models)
    assert not [name for name in models if re.search(r"(?i)\d|inline|inner|^model", name)]


def test_the_kotlin_models_compile(tmp_path):
    # The generator's own jar holds Jackson. The rest of the client needs OkHttp, from Maven.
    jar = files("openapi_generator_cli") / "openapi-generator.jar"
    run(KOTLIN / "bin" / "kotlinc", "-cp", jar, "-d", tmp_path, *SDK.glob("kotlin/*/src/main/**/models/*.kt"))
    assert (tmp_path / "slovesa" / "game" / "models" / "Game.class").exists()
