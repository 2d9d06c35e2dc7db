from datetime import datetime, timedelta

from tests.support import processes
from tests.support.contents import key_of, memory_of
from tests.support.playing import PASS, RESIGN, Match, fresh_key, problem
from tests.support.relay import Relay


def keys_of(redis, match):
    return sorted(redis.keys(f"*:{match.id}"))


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


def test_a_game_outlives_its_deadline_by_a_day_however_short_the_retention(redis_server, lexicon_api):
    with processes.game_api(redis_server.url, lexicon_api.url, "--retention-days", 1) as service:
        game = Match(service.client, turn_seconds=3 * 86_400).game()
    expires_at = datetime.fromisoformat(game["expires_at"])
    assert expires_at - datetime.fromisoformat(game["deadline"]) == timedelta(days=1)
    assert redis_server.client.pexpiretime(key_of(redis_server.client, "game", game["id"])) == round(
        expires_at.timestamp() * 1000
    )


def test_a_move_exchanges_as_little_with_redis_in_a_long_game_as_in_a_new_one(redis_server, lexicon_api):
    with (
        Relay(redis_server.port) as relay,
        processes.game_api(f"redis://127.0.0.1:{relay.port}", lexicon_api.url) as service,
    ):
        new, old = (Match(service.client, players=[{"name": "Аня"}, {}, {}]) for _ in range(2))
        for _ in range(100):
            old.join("Боря")
            old.move(1, RESIGN)
        traffic = []
        for match in (new, old):
            sizes = relay.watch(match.id.encode())
            match.join("Боря")
            traffic.append(sum(sizes))
        assert 0 < traffic[1] < 1.2 * traffic[0]


def test_a_finished_game_is_packed_into_4_kb_and_reads_as_before(lexicon_api):
    with processes.RedisServer() as own, processes.game_api(own.url, lexicon_api.url) as service:
        match, key, redis = Match(service.client, seed=3), fresh_key(), own.client
        first = match.best_move(0)
        acknowledged = match.move(0, first, key).json()["event"]
        match.play_out()

        def answers():
            routes = ("", "/events", "/events?after=2&limit=3", "/record", "/board.svg")
            return [service.client.get(match.url + route).text for route in routes]

        before, expires = answers(), redis.pexpiretime(key_of(redis, "game", match.id))
        assert memory_of(redis, match.id) > 4000
        with processes.worker(own.url, lexicon_api.url):
            processes.wait_for(lambda: memory_of(redis, match.id) <= 4000, "the packing")
        assert answers() == before
        assert match.move(0, first, key).json()["event"] == acknowledged
        assert {redis.pexpiretime(each) for each in keys_of(redis, match)} == {expires}
