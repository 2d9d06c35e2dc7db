"""An append-only file that a power cut left unfinished."""

import pytest
from redis import Redis

from slovesa.private_redis import private_redis
from slovesa_common.errors import StartupError

CUTS = {
    "in MULTI": lambda commit: commit[:7],
    "in the first command": lambda commit: commit[:25],
    "between commands": lambda commit: commit[: commit.rindex(b"*3")],
    "in the last command": lambda commit: commit[:-20],
    "in EXEC": lambda commit: commit[:-1],
    "filled with zeros": lambda commit: commit[:-20] + bytes(4096),
}


def commit(folder, *versions):
    """Start Redis, commit each version as a move is, and give the events that it then holds."""
    with private_redis(folder) as (_, url), Redis.from_url(url) as client:
        for version in versions:
            client.pipeline().rpush("events", version).set("game", version).execute()
        return [int(each) for each in client.lrange("events", 0, -1)]


@pytest.fixture
def log(tmp_path):
    commit(tmp_path, 1, 2, 3)
    return next(tmp_path.glob("appendonlydir/*.incr.aof"))


@pytest.mark.parametrize("cut", CUTS)
def test_a_half_written_commit_is_lost_whole_and_a_copy_is_kept(tmp_path, log, cut):
    start = log.read_bytes().rindex(b"*1\r\n$5\r\nMULTI")
    tail = CUTS[cut](log.read_bytes()[start:])
    log.write_bytes(log.read_bytes()[:start] + tail)
    assert commit(tmp_path, 3) == commit(tmp_path) == [1, 2, 3]
    assert [copy.read_bytes() for copy in log.parent.glob("torn-*")] == [tail]


@pytest.mark.parametrize("damage", [b"#4\r\ngame", b"$4000\r\ngame"])
def test_damage_before_the_last_commit_stops_the_start_and_nothing_is_cut(tmp_path, log, damage, capfd):
    damaged = log.read_bytes().replace(b"$4\r\ngame", damage, 1)
    log.write_bytes(damaged)
    with pytest.raises(StartupError):
        commit(tmp_path)
    assert log.read_bytes() == damaged
    assert "nothing was cut" in capfd.readouterr().err
