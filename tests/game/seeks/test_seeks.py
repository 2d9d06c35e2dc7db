import itertools
import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import processes
from tests.support.contract import Client
from tests.support.playing import faulty_fields, fresh_key, problem
from tests.support.users import Backend, User

_clocks = itertools.count(1000)


@pytest.fixture
def terms():
    """Its own clock keeps a test's seeks apart from all others."""
    return {"kind": "balda", "turn_seconds": next(_clocks)}


def seek(user, terms, headers=None, **fields):
    answer = user.post("/v1/seeks", terms | fields, headers)
    assert answer.status_code == 201, answer.text
    return f"/v1/seeks/{answer.json()['id']}"


def outcome(user, url):
    return user.get(url, wait=30).json()


def test_two_seeks_on_the_same_terms_become_one_game(api, worker):
    anya, borya, vera = (User(api, name) for name in ("Аня", "Боря", "Вера"))
    terms = {"kind": "erudit", "turn_seconds": 300, "rated": True}
    unrated, urls = seek(vera, terms, rated=False), [seek(user, terms) for user in (anya, borya)]
    (game_id,) = {outcome(user, url)["game_id"] for user, url in zip((anya, borya), urls, strict=True)}
    game = anya.get(f"/v1/games/{game_id}").json()
    assert {each["name"] for each in game["players"]} == {"Аня", "Боря"}
    assert [game[field] for field in ("status", "rated", "turn_seconds", "hints")] == [
        "active",
        True,
        300,
        False,
    ]
    processes.wait_for(lambda: anya.game_ids() == borya.game_ids() == [game_id], "the lists")
    assert anya.request("DELETE", urls[0]).json()["status"] == "matched"
    assert vera.request("DELETE", unrated).json()["status"] == "cancelled"


def test_asking_again_gives_the_waiting_seek_and_a_repeat_the_same_one(api, worker, terms):
    anya, key = User(api), fresh_key()
    url = seek(anya, terms, key)
    assert seek(anya, terms) == url
    assert anya.get(url, wait=0.5).json()["status"] == "waiting"
    anya.request("DELETE", url)
    assert seek(anya, terms, key) == url != seek(anya, terms)


def test_a_bot_sits_down_unrated_after_the_wait(api, worker):
    anya = User(api)
    url = seek(anya, {"kind": "balda", "turn_seconds": 86_400, "rated": True}, bot_after_seconds=1)
    game = anya.get(f"/v1/games/{outcome(anya, url)['game_id']}").json()
    assert ([each["bot"] for each in game["players"]], game["rated"]) == ([None, "easy"], False)


def test_a_seek_is_its_owners_alone(api, terms):
    url, other = seek(User(api), terms), User(api)
    assert problem(other.get(url)) == problem(other.request("DELETE", url)) == (404, "not_found")


@pytest.mark.parametrize(("turn_seconds", "life"), [(3599, 60), (3600, 86_400), (None, 86_400)])
def test_a_seek_lives_for_a_minute_or_a_day(api, turn_seconds, life):
    anya = User(api)
    url = seek(anya, {"kind": "erudit", "turn_seconds": turn_seconds})
    left = datetime.fromisoformat(anya.request("DELETE", url).json()["expires_at"]) - datetime.now(UTC)
    assert timedelta(seconds=life - 20) < left <= timedelta(seconds=life)


def test_a_request_keeps_a_seek_alive_and_an_expired_one_is_not_paired(api, worker, redis_server, terms):
    anya, borya = User(api), User(api)
    url = seek(anya, terms)

    def age(seconds):
        (key,) = redis_server.client.keys(f"*:seek:{url[-32:]}")
        stored = json.loads(redis_server.client.get(key))
        redis_server.client.set(
            key, json.dumps(stored | {"expires_at": stored["expires_at"] - seconds * 1000})
        )

    for seconds, status in ((40, "waiting"), (40, "waiting"), (61, "expired")):
        age(seconds)
        assert anya.get(url).json()["status"] == status
    assert borya.get(seek(borya, terms), wait=0.5).json()["status"] == "waiting"


@pytest.mark.parametrize(
    ("field", "body"),
    [
        ("kind", {}),
        ("kind", {"kind": "chess"}),
        ("turn_seconds", {"kind": "balda", "rated": True}),
        ("turn_seconds", {"kind": "balda", "rated": True, "turn_seconds": 61}),
        ("bot_after_seconds", {"kind": "balda", "bot_after_seconds": -1}),
    ],
)
def test_bad_terms_are_named(api, field, body):
    assert faulty_fields(User(api).post("/v1/seeks", body)) == [field]


def test_a_user_has_20_seeks(api):
    anya = User(api)
    answers = [anya.post("/v1/seeks", {"kind": "balda", "turn_seconds": next(_clocks)}) for _ in range(21)]
    assert [each.status_code for each in answers] == [201] * 20 + [409]


@pytest.mark.slow
def test_200_seeks_through_two_replicas_each_end_in_one_game_or_none_while_workers_die(lexicon_api):
    chance = random.Random(1)
    with (
        processes.RedisServer() as redis,
        processes.game_api(redis.url, lexicon_api.url) as one,
        processes.game_api(redis.url, lexicon_api.url) as other,
        processes.worker(redis.url, lexicon_api.url) as first,
        processes.worker(redis.url, lexicon_api.url) as second,
        ThreadPoolExecutor(200) as pool,
    ):
        users = [User(Client((one, other)[number % 2].url, "game-api")) for number in range(200)]

        def look_for_a_game(user, patience):
            url = seek(user, {"kind": "balda", "turn_seconds": 300, "rated": True})
            user.get(url, wait=patience)
            return user.request("DELETE", url).json()

        def games_made():
            return len(redis.client.keys("{p*}:game:*"))

        patience = [chance.choice([0, 0.05, 0.3]) if number % 4 == 0 else 30 for number in range(200)]
        asking = pool.map(look_for_a_game, users, patience)
        for made, worker in ((3, first), (15, second), (30, first), (45, second)):
            processes.wait_for(lambda made=made: games_made() >= made, "games")
            worker.kill()
            worker.start(wait=False)
        seeks = list(asking)

        statuses = Counter(each["status"] for each in seeks)
        assert set(statuses) == {"matched", "cancelled"}
        processes.wait_for(lambda: games_made() * 2 >= statuses["matched"], "every game")
        games = Backend(one.client).game_ids(limit=100)
        seated = [
            (player["user_id"], game_id)
            for game_id in games
            for player in one.client.get(f"/v1/games/{game_id}").json()["players"]
        ]
        told = [
            (user.id, each["game_id"]) for user, each in zip(users, seeks, strict=True) if each["game_id"]
        ]
        assert sorted(seated) == sorted(told)
        assert len(told) == statuses["matched"] == 2 * games_made()
