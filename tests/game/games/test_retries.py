"""The same request with the same key changes nothing, and succeeds again."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.support import processes
from tests.support.contract import Client
from tests.support.playing import (
    BALDA,
    BALL,
    PAIR,
    PASS,
    RESIGN,
    Match,
    bearer,
    faulty_fields,
    fresh_key,
    problem,
)
from tests.support.relay import A_COMMIT, Relay

NEW_GAME = {"kind": "erudit", "players": [{"name": "Аня"}, {}, {}]}


@pytest.fixture(scope="module")
def lossy(redis_server, lexicon_api):
    """A second replica, and the relay through which it reaches Redis."""
    with (
        Relay(redis_server.port) as relay,
        processes.game_api(f"redis://127.0.0.1:{relay.port}", lexicon_api.url) as replica,
    ):
        Match(replica.client)  # Redis learns the scripts, so that no refusal is lost in place of a reply
        yield replica.client, relay


def at_once(clients, url, **options):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(lambda each: Client(each.url, each.service).post(url, **options), clients * 4))


def test_a_move_whose_answer_was_lost_succeeds_again_with_the_same_event(api, game_api):
    match, key = Match(api, **BALDA), fresh_key()
    with Relay(game_api.port) as relay:
        relay.lose_reply_to(b"POST")
        match.api = Client(f"http://127.0.0.1:{relay.port}", "game-api")
        with pytest.raises(requests.ConnectionError):
            match.move(0, BALL | {"expected_version": 1}, key)
        match.move(1, PASS)
        again = match.move(0, {"expected_version": 1} | BALL, key).json()
        assert again["event"] == match.events()[1]
        assert again["game"] == match.game(seat=0)
        assert again["game"]["version"] == 3


@pytest.mark.parametrize("headers", [{}, fresh_key()], ids=["no key", "a key"])
def test_a_write_that_is_sent_to_redis_twice_is_stored_once(lossy, headers):
    api, relay = lossy
    match, lost = Match(api), relay.lost
    relay.lose_reply_to(A_COMMIT)
    assert match.move(0, PASS, headers).status_code == 200
    assert (relay.lost - lost, [event["version"] for event in match.events()]) == (1, [1, 2])


def test_one_creation_sent_to_two_replicas_at_once_makes_one_game(api, lossy):
    answers = at_once([api, lossy[0]], "/v1/games", json=NEW_GAME, headers=fresh_key())
    assert {(each.status_code, each.text) for each in answers} == {(201, answers[0].text)}


def test_one_join_sent_at_once_takes_one_seat(api, lossy):
    match = Match(api, **NEW_GAME)
    body = {"name": "Боря", "invite": match.invite}
    answers = at_once([api, lossy[0]], f"{match.url}/players", json=body, headers=fresh_key())
    assert {(each.status_code, each.text) for each in answers} == {(201, answers[0].text)}
    assert match.game()["version"] == 2
    assert match.get(headers=bearer(answers[0].json()["seats"][0]["token"])).json()["you"]["seat"] == 1


def test_one_move_sent_at_once_is_made_once(api, lossy):
    match = Match(api, **BALDA)
    answers = at_once(
        [api, lossy[0]], f"{match.url}/moves", json=BALL, headers=bearer(match.tokens[0]) | fresh_key()
    )
    assert {(each.status_code, each.json()["event"]["version"]) for each in answers} == {(200, 2)}
    assert match.game()["version"] == 2


def test_without_a_key_one_of_several_rival_moves_wins(api, lossy):
    match = Match(api, **BALDA)
    answers = at_once([api, lossy[0]], f"{match.url}/moves", json=BALL, headers=bearer(match.tokens[0]))
    assert sorted(each.status_code for each in answers) == [200] + [409] * 7


def test_a_repeat_succeeds_after_the_game_is_over_or_the_seat_is_gone(api):
    match, key = Match(api, **NEW_GAME), fresh_key()
    match.join("Боря")
    for seat in (1, 0):
        assert match.move(seat, RESIGN, key).json() == match.move(seat, RESIGN, key).json()
    assert [event["type"] for event in match.events()] == ["created", "joined", "resign", "resign"]


def test_the_same_key_with_another_body_is_refused(api):
    match, key = Match(api, **BALDA), fresh_key()
    match.move(0, BALL, key)
    api.post("/v1/games", json=NEW_GAME, headers=key)
    assert problem(match.move(0, PASS, key)) == (422, "idempotency_key_reused")
    assert problem(api.post("/v1/games", json=BALDA | {"players": PAIR}, headers=key)) == (
        422,
        "idempotency_key_reused",
    )


def test_a_key_is_scoped_to_its_game_and_token(api):
    first, second, key = Match(api), Match(api), fresh_key()
    events = [match.move(seat, PASS, key).json()["event"] for match in (first, second) for seat in (0, 1)]
    assert [event["version"] for event in events] == [2, 3, 2, 3]


def test_only_successes_are_remembered_and_for_a_day(api, redis_server):
    match, key = Match(api), fresh_key()
    before = set(redis_server.client.keys("*:receipt:*"))
    assert problem(match.move(1, PASS, key)) == (409, "not_your_turn")
    match.move(0, PASS)
    assert match.move(1, PASS, key).ok
    (receipt,) = set(redis_server.client.keys("*:receipt:*")) - before
    assert redis_server.client.ttl(receipt) > 24 * 3600


@pytest.mark.parametrize("length", [15, 129])
def test_a_key_has_16_to_128_characters(api, length):
    answer = api.post("/v1/games", json=NEW_GAME, headers={"Idempotency-Key": "k" * length})
    assert faulty_fields(answer) == ["Idempotency-Key"]
