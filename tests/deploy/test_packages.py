"""Each way of installing, away from the checkout. A clone and the git URL give the last commit."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from slovesa.redis_program import find_redis
from tests.support import processes
from tests.support.contract import ROOT
from tests.support.installing import AS_ON_ARM, has_compiled_dawg
from tests.support.playing import Match

pytestmark = pytest.mark.slow

UV = Path(sys.executable).with_name("uv")
NO_COMPILER = {"CC": "false", "CXX": "false"}
LINUX, ARM_LINUX, MACOS = "x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "aarch64-apple-darwin"


def run(*command, env=None, **options):
    environment = processes.clean_environment(**env or {})
    return subprocess.run(command, env=environment, capture_output=True, text=True, **options)


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def play_both_games(venv):
    with processes.serve(venv.parent / "data", program=[venv / "bin" / "slovesa"]) as service:
        assert service.client.get("/web/main.js").ok
        for kind in ("erudit", "balda"):
            match = Match(service.client, kind=kind, players=[{"name": "Аня"}, {"bot": "easy"}])
            assert match.play_out()["result"]["winners"]
        entry = service.lexicon.get("/v1/dictionaries/standard/words/кошки").json()
        assert entry["lemma"] == "кошка"
        return service.lexicon.get("/v1/dictionaries/standard/words/кот").json()["definitions"]


def wheel(folder):
    succeed(UV, "build", "--out-dir", folder, ROOT)
    return [f"{next(folder.glob('*.whl'))}[definitions]"]


def git_url(folder):
    return [f"git+{ROOT.as_uri()}", "wiki-ru-wordnet"]


@pytest.fixture
def venv(tmp_path):
    succeed(sys.executable, "-m", "venv", tmp_path / "venv")
    return tmp_path / "venv"


def test_pip_needs_no_compiler(venv, tmp_path):
    succeed(venv / "bin" / "pip", "install", *wheel(tmp_path), env=NO_COMPILER)
    assert play_both_games(venv)


@pytest.mark.parametrize("source", [wheel, git_url])
def test_after_pip_on_arm_the_command_that_slovesa_names_makes_it_work(source, venv, tmp_path):
    succeed(venv / "bin" / "pip", "install", *source(tmp_path), env=AS_ON_ARM)
    refusal = run(venv / "bin" / "slovesa", "prepare")
    assert refusal.returncode == 1
    succeed("sh", "-c", refusal.stderr.splitlines()[-1], env=AS_ON_ARM)
    assert has_compiled_dawg(venv)
    assert play_both_games(venv)


def test_the_lowest_versions_that_are_declared_work(venv):
    succeed(UV, "pip", "install", "--python", venv, "--resolution", "lowest-direct", "-e", ".", cwd=ROOT)
    play_both_games(venv)


@pytest.fixture
def clone(tmp_path):
    succeed("git", "clone", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


def python(version):
    return f"PYTHON={ROOT / '.tools' / f'python{version}' / 'bin' / 'python'}"


@pytest.mark.parametrize(
    ("choice", "machine", "compiles_dawg"),
    [
        (f"PYTHON={sys._base_executable}", AS_ON_ARM, True),
        (python("3.14"), NO_COMPILER, False),
        (python("3.15"), {}, True),
    ],
    ids=["arm", "3.14 with no compiler", "3.15"],
)
def test_make_installs_on_other_machines(clone, choice, machine, compiles_dawg):
    succeed("make", "install", choice, cwd=clone, env=machine)
    assert has_compiled_dawg(clone) == compiles_dawg
    assert play_both_games(clone / ".venv")


def test_make_names_a_compiler_that_it_needs_and_cannot_install(clone, tmp_path):
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("make", "echo", find_redis()):
        (programs / Path(name).name).symlink_to(shutil.which(name))
    # Another flag makes uv build dawg2 again, and not take it from its cache.
    settings = clone / "pyproject.toml"
    settings.write_text(settings.read_text().replace("-fsigned-char", "-fsigned-char -DNEVER_BUILT"))
    failure = run("make", "install", python("3.15"), cwd=clone, env={"PATH": str(programs)})
    assert "g++ python3-dev is needed" in failure.stderr


def without_wheels(version, platform):
    """The table in docs/deploying.md."""
    return {
        "dawg2": platform == ARM_LINUX or version >= 15,
        "gevent": platform == MACOS and version == 11,
        "mwparserfromhell": version >= 14,
    }


@pytest.mark.parametrize("platform", [LINUX, ARM_LINUX, MACOS])
@pytest.mark.parametrize("version", [11, 14, 15])
def test_every_other_pin_has_a_wheel(version, platform):
    resolve = [UV, "pip", "compile", "--no-annotate", "--python-version", f"3.{version}"]
    resolve += ["--python-platform", platform]
    pins = succeed(*resolve, "pyproject.toml", "--constraint", "constraints.txt", cwd=ROOT)
    excepted = without_wheels(version, platform)
    others = [pin for pin, name in re.findall(r"(?m)^(([\w-]+)==\S+)", pins) if not excepted.get(name)]
    assert "flask" in str(others)
    succeed(*resolve, "--offline", "--no-deps", "--only-binary", ":all:", "-", input="\n".join(others))
