import subprocess

import pytest

from tests.support.contract import ROOT

pytestmark = pytest.mark.clients  # the linter comes with the SDKs' Node tools


@pytest.mark.parametrize("dockerfile", sorted(ROOT.glob("deploy/*.Dockerfile")), ids=lambda path: path.stem)
def test_the_linter_has_nothing_to_say(dockerfile):
    linter = ROOT / "tools" / "sdk" / "node_modules" / ".bin" / "dockerfile-utils"
    run = subprocess.run([linter, "lint", dockerfile], capture_output=True, text=True)
    assert (run.returncode, run.stdout.strip()) == (0, "")
