"""The manual's backup and restore."""

import shutil
import subprocess

import pytest

from slovesa.redis_program import find_redis
from tests.support import processes
from tests.support.playing import Match

pytestmark = pytest.mark.slow


def test_a_backup_of_a_running_server_opens_in_an_empty_folder(tmp_path):
    data, backup, restored = tmp_path / "data", tmp_path / "games.rdb", tmp_path / "restored"
    redis_cli = find_redis().with_name(find_redis().name.replace("server", "cli"))
    with processes.serve(data) as service:
        match = Match(service.client)
        match.take_turn()
        before = match.game(seat=1)
        subprocess.run([redis_cli, "-s", "redis.sock", "--rdb", backup], cwd=data, check=True)

    restored.mkdir()
    shutil.copy(backup, restored / "appendonly.aof")
    with processes.serve(restored) as service:
        match.api = service.client
        assert match.game(seat=1) == before
        after = match.take_turn()
        service.stop()
        service.start()
        assert match.game(seat=1) == after
