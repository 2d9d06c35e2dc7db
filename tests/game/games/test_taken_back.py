"""A failover takes back what no replica had, even while a request is reading it."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

from tests.support import processes
from tests.support.playing import PAIR, fresh_key, problem
from tests.support.relay import Relay
from tests.support.users import Backend


def test_a_repeated_creation_whose_game_is_taken_back_makes_it_again(lexicon_api):
    with (
        processes.RedisServer("--repl-diskless-sync-delay", 0) as primary,
        processes.RedisServer("--replicaof", "127.0.0.1", primary.port) as replica,
        Relay(primary.port) as relay,
        processes.game_api(f"redis://127.0.0.1:{relay.port}", lexicon_api.url, "--min-replicas", 1) as api,
        ThreadPoolExecutor(1) as pool,
    ):
        request = {"json": {"kind": "erudit", "players": PAIR}, "headers": fresh_key()}
        processes.wait_for(lambda: api.client.post("/v1/games", json=request["json"]).ok, "the replica")
        primary.client.flushall()
        os.kill(replica.pid, signal.SIGSTOP)
        assert problem(api.client.post("/v1/games", **request)) == (503, "store_unavailable")
        (key,) = primary.client.keys("*:game:*")
        read_of_the_game = relay.watch(key)

        repeat = pool.submit(api.client.post, "/v1/games", **request)
        processes.wait_for(lambda: read_of_the_game, "the repeat to follow its receipt")
        primary.client.flushall()
        primary.client.client_kill_filter(_type="normal")
        os.kill(replica.pid, signal.SIGCONT)
        assert repeat.result().status_code == 201
        assert Backend(api.client).game_ids() == [repeat.result().json()["game"]["id"]]


def test_a_repeated_creation_does_not_bring_back_a_deleted_game(api):
    request = {"json": {"kind": "erudit", "players": PAIR}, "headers": fresh_key()}
    game_id = api.post("/v1/games", **request).json()["game"]["id"]
    assert Backend(api).request("DELETE", f"/v1/admin/games/{game_id}").ok
    assert problem(api.post("/v1/games", **request)) == (404, "game_not_found")
