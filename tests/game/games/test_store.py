from datetime import datetime

from tests.support import processes
from tests.support.playing import PASS, Match, problem


def keys_of(redis, match):
    return sorted(redis.keys(f"*:{match.id}"))


def test_a_game_is_a_snapshot_and_a_list_in_one_partition(api, redis_server):
    match = Match(api)
    tag = f"{{p{int(match.id[:2], 16) % 64}}}"
    assert keys_of(redis_server.client, match) == [
        f"{tag}:{part}:{match.id}".encode() for part in ("events", "game")
    ]


def test_each_event_puts_off_the_expiry_of_both_keys(api, redis_server):
    match = Match(api)
    expires_at = datetime.fromisoformat(match.move(0, PASS).json()["game"]["expires_at"])
    for key in keys_of(redis_server.client, match):
        assert redis_server.client.pexpiretime(key) == round(expires_at.timestamp() * 1000)


def test_a_game_is_deleted_when_its_time_is_up_or_kept_for_ever(api, redis_server, lexicon_api):
    def replica(days):
        return processes.game_api(redis_server.url, lexicon_api.url, "--retention-days", days)

    with replica(0.000005) as brief, replica(0) as lasting:
        gone, kept = Match(brief.client), Match(api)
        kept.api = lasting.client
        assert kept.move(0, PASS).json()["game"]["expires_at"] is None
        assert [redis_server.client.ttl(key) for key in keys_of(redis_server.client, kept)] == [-1, -1]
        processes.wait_for(lambda: not keys_of(redis_server.client, gone), "the expiry")
        assert problem(gone.get()) == (404, "game_not_found")


def test_a_move_neither_rewrites_nor_rereads_earlier_events(api, redis_server):
    match, redis = Match(api), redis_server.client
    match.take_turn()
    with redis.monitor() as monitor:
        match.take_turn()
        redis.echo("the end")
        commands = []
        while "the end" not in (command := monitor.next_command()["command"]):
            commands.append(command.split()[:2])
    events = keys_of(redis, match)[0].decode()
    assert [name for name, *key in commands if key == [events]] == ["LLEN", "RPUSH", "PEXPIREAT"]


def test_a_redis_that_is_out_of_memory_refuses_a_move_whole(lexicon_api):
    with processes.RedisServer() as redis, processes.game_api(redis.url, lexicon_api.url) as service:
        match = Match(service.client)
        redis.client.config_set("maxmemory", 1)
        assert problem(match.move(0, PASS)) == (503, "store_unavailable")
        assert match.game()["version"] == len(match.events()) == 1
        redis.client.config_set("maxmemory", 0)
        assert match.move(0, PASS).ok
