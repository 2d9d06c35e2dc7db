"""No move is lost or doubled, whatever dies. `benchmarks/faults.py` is the long run."""

import shutil
import sys
from pathlib import Path

import pytest

import slovesa_game
from tests.support.storm import FAULTS, Storm


def test_every_move_is_there_once_after_every_kind_of_fault():
    with Storm(seed=1) as storm:
        storm.run(tables=4, faults=len(FAULTS))
        events = storm.audit()
    assert set(storm.faults) == set(FAULTS)
    assert events["clock"] > 0
    assert storm.redis_relay.lost == sum(relay.lost for relay in storm.relays) == 1


@pytest.mark.slow
def test_the_same_check_fails_when_compare_and_set_is_broken(tmp_path):
    broken = shutil.copytree(Path(slovesa_game.__file__).parent, tmp_path / "slovesa_game")
    script = broken / "redis" / "lua" / "transact.lua"
    script.write_text(script.read_text(encoding="utf-8").replace("return 0", ""), encoding="utf-8")

    with Storm(seed=1, command=["env", f"PYTHONPATH={tmp_path}", sys.executable, "-m", "slovesa"]) as storm:
        storm.run(tables=2, faults=3, kinds_of_fault=["reply from redis"])
        with pytest.raises(AssertionError, match="stored twice"):
            storm.audit()
