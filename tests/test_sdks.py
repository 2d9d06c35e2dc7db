"""The clients that `make sdk` generates, and the manual's two programs that use them."""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import pytest

from tests.support import processes
from tests.support.contract import ROOT
from tests.support.playing import PASS, RESIGN, Match
from tests.support.processes import clean_environment

pytestmark = pytest.mark.clients

SDK, EXAMPLES = ROOT / "build" / "sdk", ROOT / "docs" / "examples"
NODE_TOOLS, KOTLIN = ROOT / "tools" / "sdk" / "node_modules" / ".bin", ROOT / ".tools" / "clients"


def run(*command, cwd=ROOT):
    env = clean_environment(no_proxy="127.0.0.1", CONDA_PREFIX=str(KOTLIN))
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """The command of the example, in a new virtualenv with the package."""
    venv = tmp_path_factory.mktemp("python")
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin" / "pip", "install", "--quiet", "build/sdk/python")
    return venv / "bin" / "python", EXAMPLES / "play.py"


@pytest.fixture(scope="module")
def typescript(tmp_path_factory):
    """The command of the example, compiled strictly in a new project with the package."""
    project = tmp_path_factory.mktemp("typescript")
    (project / "package.json").write_text("{}")
    run("npm", "install", "--no-audit", "--install-links", SDK / "typescript", cwd=project)
    shutil.copy(EXAMPLES / "play.mts", project)
    options = ["--strict", "--noUncheckedIndexedAccess", "--module", "nodenext", "--types", "node"]
    run(NODE_TOOLS / "tsc", *options, "--typeRoots", NODE_TOOLS.parent / "@types", "play.mts", cwd=project)
    return "node", project / "play.mjs"


@pytest.mark.parametrize("language", ["python", "typescript"])
def test_an_installed_client_plays_and_follows_both_games(language, request, game_api, lexicon_api, worker):
    said = run(*request.getfixturevalue(language), game_api.url, lexicon_api.url)
    for kind in ("erudit", "balda"):
        assert f"{kind}: refused with off_board" in said
        versions = [int(each) for each in re.findall(rf"{kind}: event (\d+)", said)]
        assert versions == list(range(1, max(len(versions), 5) + 1))
        assert f"{kind}: finished" in said
    assert "кошки: inflected, play кошка" in said


def test_two_copies_of_the_app_find_each_other_and_reach_the_leaderboard(python, tmp_path, lexicon_api):
    with (
        processes.RedisServer() as redis,
        processes.game_api(redis.url, lexicon_api.url) as service,
        processes.worker(redis.url, lexicon_api.url),
        ThreadPoolExecutor() as pool,
    ):

        def app(name):
            return run(python[0], EXAMPLES / "app.py", name, service.url, cwd=tmp_path)

        for _ in range(5):
            said, _ = pool.map(app, ["Аня", "Боря"])
    assert len(re.findall("Finished: (Аня|Боря) [0-9]+, (Аня|Боря)", said)) == 2
    assert re.search(r"Rating: \d+ \([-+]\d+\) after 5\n1\. (Аня|Боря) \d+\n2\. ", said), said
    assert {path.name for path in tmp_path.iterdir()} == {"Аня.token", "Боря.token"}


def test_a_client_in_plain_javascript_plays_offline_from_a_bag_and_its_record_passes(game_api, lexicon_api):
    said = run("node", EXAMPLES / "offline.mjs", game_api.url, lexicon_api.url)
    assert re.search(r"legal: true, draws_checked: true, plays: [1-9]\d*, scores: [1-9]", said), said


FOLLOW = """
import { followGame } from "slovesa-client/follow";
const [baseUrl, id, after] = process.argv.slice(1);
try {
  for await (const event of followGame({ baseUrl, id, after: Number(after) })) console.log(event.version);
} catch (error) {
  console.log(error.cause.code);
}
"""


def test_follow_game_outlives_a_restart_and_ends_with_the_game(typescript, redis_server, lexicon_api):
    node, project = ["node", "--input-type=module", "--eval", FOLLOW], typescript[1].parent
    with processes.game_api(redis_server.url, lexicon_api.url) as service:
        match = Match(service.client)
        with processes.Process(["env", "-C", project, *node, service.url, match.id, 0]) as follower:
            processes.wait_for(follower.log, "the first event")
            service.stop()
            service.start()
            match.move(0, PASS)
            match.move(1, RESIGN)
            assert (follower.popen.wait(30), follower.log().split()) == (0, ["1", "2", "3"])
        assert run(*node, service.url, match.id, "3", cwd=project) == ""
        assert run(*node, service.url, "0" * 32, "0", cwd=project) == "game_not_found\n"


def test_the_typescript_sources_compile_strictly():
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
