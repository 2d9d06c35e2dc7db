"""After an erasure the name is in no answer and in no value in Redis."""

import json

import pytest

from tests.support import processes
from tests.support.contents import contents
from tests.support.playing import PASS, RESIGN, Match, problem
from tests.support.users import KEY, Backend, User, settle

NAME, ACCOUNT = "Зинаида Заметная", "account-of-zinaida"


@pytest.fixture(scope="module")
def stack(lexicon_api):
    with (
        processes.RedisServer() as redis,
        processes.game_api(redis.url, lexicon_api.url) as service,
        processes.worker(redis.url, lexicon_api.url) as worker,
    ):
        yield redis.client, service.client, worker


def test_a_user_is_erased_from_every_game_list_and_board_although_the_worker_dies(stack):
    redis, api, worker = stack
    backend, zina, borya = Backend(api), User(api, NAME, KEY, external_id=ACCOUNT), User(api, "Боря")
    packed = [backend.seat(zina, borya, rated=True, turn_seconds=60) for _ in range(5)]
    for match in packed:
        match.move(1, RESIGN)
    active, waiting = backend.seat(zina, borya, rated=True, turn_seconds=60), zina.start({}, listed=True)
    invited, left = borya.start(zina.seat), Match(api, players=[{"name": "Вера"}, {}, {}], listed=True)
    zina.join(left)
    left.move(1, RESIGN)
    seek = zina.post("/v1/seeks", {"kind": "erudit"}).json()
    settle(api)
    assert NAME in api.get("/v1/leaderboards/balda").text
    assert redis.keys("*:packed:*")

    worker.kill()
    assert zina.request("DELETE", "/v1/me").status_code == 204
    assert problem(zina.get("/v1/me")) == (401, "unauthorized")
    assert problem(api.get(f"/v1/users/{zina.id}")) == (404, "not_found")
    worker.start()
    processes.wait_for(lambda: not redis.keys(f"*:user:{zina.id}"), "the erasure")

    matches = [*packed, active, waiting, invited, left]
    answers = [
        match.get(route).text for match in matches for route in ("", "/events", "/record", "/board.svg")
    ]
    answers += [api.get(path).text for path in ("/v1/leaderboards/balda", "/v1/games")]
    answers += [json.dumps(each, ensure_ascii=False) for each in (backend.notices(), borya.notices())]
    for secret in (NAME, ACCOUNT):
        assert secret not in "".join(answers)
        assert secret.encode() not in contents(redis)
    assert zina.id not in "".join(answers)
    assert [active.game()["players"][0][field] for field in ("name", "user_id", "resigned")] == [
        "—",
        None,
        True,
    ]
    assert [each.game()["result"]["reason"] for each in (waiting, invited)] == ["cancelled"] * 2
    assert (borya.profile()["ratings"][0]["games"], borya.profile()["stats"][0]["won"]) == (6, 1)
    assert api.post("/v1/referee/game", json=active.get("/record").json()).json()["legal"]
    assert problem(borya.post(f"{active.url}/rematch")) == (409, "game_not_active")

    assert borya.post("/v1/seeks", {"kind": seek["kind"]}).json()["status"] == "waiting"
    assert User(api, "Зина", KEY, external_id=ACCOUNT).id != zina.id


def test_the_backend_erases_a_user_too(stack):
    _, api, _ = stack
    user = User(api, "Нежеланный")
    match = user.start({"name": "Вера"}, {"name": "Гоша"})
    assert Backend(api).request("DELETE", f"/v1/admin/users/{user.id}").status_code == 204
    assert problem(match.move(0, PASS)) == (401, "unauthorized")
    assert match.move(1, PASS).ok
    processes.wait_for(lambda: "Нежеланный" not in match.get("/events").text, "the erasure")
    assert problem(Backend(api).request("DELETE", f"/v1/admin/users/{user.id}")) == (404, "not_found")
