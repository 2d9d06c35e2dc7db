import pytest

from tests.support import processes
from tests.support.playing import RESIGN, Match, faulty_fields


@pytest.fixture(scope="module")
def own_stack(lexicon_api):
    with processes.RedisServer() as redis, processes.game_api(redis.url, lexicon_api.url) as service:
        yield redis, service


@pytest.fixture
def redis(own_stack):
    own_stack[0].client.flushall()
    return own_stack[0].client


@pytest.fixture
def api(own_stack, redis):
    return own_stack[1].client


def listed(api, **fields):
    return Match(api, players=[{"name": "Аня"}, {}], listed=True, **fields)


def lobby(api, **params):
    games, cursor = [], None
    while True:
        page = api.get("/v1/games", params=params | {"cursor": cursor}).json()
        games += page["games"]
        if not (cursor := page["next_cursor"]):
            return games


def ids(games):
    return [game["id"] for game in games]


def test_the_lobby_holds_listed_games_only_while_they_wait(api):
    waiting, started, cancelled = listed(api), listed(api), listed(api)
    Match(api, players=[{"name": "Аня"}, {}])
    assert started.join("Боря", invite=None).status_code == 201
    cancelled.move(0, RESIGN)
    assert lobby(api) == [waiting.game()]


def test_pages_give_every_game_once_newest_first(api):
    games = [listed(api, kind="erudit" if n % 10 else "balda").created["game"] for n in range(200)]
    games.sort(key=lambda game: (game["created_at"].rstrip("Z"), game["id"]), reverse=True)
    assert ids(lobby(api, limit=7)) == ids(lobby(api, limit=100)) == ids(games)
    assert ids(lobby(api, kind="balda", limit=10)) == ids(game for game in games if game["kind"] == "balda")


def test_a_game_that_has_expired_leaves_the_lobby(api, redis):
    kept, expired = listed(api), listed(api)
    redis.delete(*redis.keys(f"*:{expired.id}"))
    assert ids(lobby(api, limit=1)) == [kept.id]
    assert sum(redis.zcard(key) for key in redis.keys("*:lobby*")) == 2


def test_the_worker_clears_expired_games_that_nobody_pages_to(api, redis, own_stack, lexicon_api):
    redis.delete(*redis.keys(f"*:{listed(api).id}"))
    with processes.worker(own_stack[0].url, lexicon_api.url):
        processes.wait_for(lambda: not redis.keys("*:lobby*"), "an empty lobby")


@pytest.mark.parametrize("params", [{"cursor": "+"}, {"limit": 0}, {"limit": "много"}, {"kind": "chess"}])
def test_a_bad_parameter_is_named(api, params):
    assert faulty_fields(api.get("/v1/games", params=params)) == list(params)
