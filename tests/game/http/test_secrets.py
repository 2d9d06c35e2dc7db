"""Racks, the bag, the seed, tokens and keys reach nobody else before the end."""

import json
import zlib
from random import Random

import pytest

from tests.support import processes
from tests.support.contents import contents
from tests.support.playing import PASS, across, fresh_key, streamed_events
from tests.support.users import KEY, Backend, User

SEED = 7_391_640_285_113


def strings(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for each in value for text in strings(each)]
    return [value] if isinstance(value, str) else []


@pytest.fixture(scope="module")
def stack(lexicon_api):
    talkative = ("--log-level", "debug")
    with (
        processes.RedisServer() as redis,
        processes.game_api(redis.url, lexicon_api.url, *talkative, "--rate-limit", 100_000) as service,
        processes.worker(redis.url, lexicon_api.url, *talkative) as worker,
    ):
        yield redis.client, service, worker


@pytest.mark.parametrize("seed", range(SEED, SEED + 3))
def test_nothing_secret_is_in_any_answer_event_error_or_log(stack, lexicon_api, seed):
    redis, service, worker = stack
    random, key = Random(seed), fresh_key()
    backend, watcher = Backend(service.client), User(service.client)
    anya, borya = User(service.client), User(service.client, "Боря", KEY, external_id=f"account {seed}")
    match = anya.start({}, {"bot": "easy"}, {}, kind="erudit", seed=seed)
    borya.join(match, invite=match.invite)
    match.join("Вера", key)
    (snapshot,) = redis.keys(f"*:game:{match.id}")
    stream, seen, seen_by_key, racks, bags = streamed_events(match.stream()), [], [], set(), set()

    while (game := match.game())["status"] == "active":
        if game["turn"] not in match.tokens:
            match.events(after=game["version"], wait=30)
            continue
        stored = json.loads(redis.get(snapshot))["state"]
        bags.add(stored["bag"][:8])
        racks |= {each["rack"] for each in stored["players"][1:] if len(each["rack"]) == 7}
        # All that seat 0 and a watcher can get.
        answers = [match.get(), match.get("/events"), match.get("/record"), match.get("/review")]
        answers += [match.get(seat=0), match.get("/hints", 0), match.preview(0, across("ъъъъ"))]
        answers += [match.move(0, across("щщщ")), match.move(0, PASS | {"expected_version": 0})]
        answers += [
            user.get(path)
            for user in (anya, watcher)
            for path in (match.url, "/v1/me/games", "/v1/me/events")
        ]
        answers.append(anya.get(f"/v1/users/{borya.id}"))
        seen += [answer.json() for answer in answers]
        # The key sees no rack, even beside the token of its owner.
        seen_by_key += [
            backend.get(match.url).json(),
            borya.request("GET", "/v1/admin/games", headers=KEY).json(),
        ]
        if random.random() < 0.3:
            rack = match.game(game["turn"])["you"]["rack"]
            match.move(game["turn"], {"type": "exchange", "letters": rack}, fresh_key())
        else:
            match.take_turn()
    seen += list(stream)
    assert f"account {seed}" not in json.dumps(seen)
    assert (watcher.game_ids(), watcher.notices()) == ([], [])
    seen += [*seen_by_key, *(each | {"external_ids": None} for each in backend.notices())]

    logs = service.log() + worker.log() + lexicon_api.log() + service.client.get("/metrics").text
    shown = json.dumps(seen, ensure_ascii=False) + logs
    tokens = [*match.tokens.values(), *key.values(), *KEY.values()]
    assert len(racks) > 4
    assert not [secret for secret in (*racks, *bags, *tokens, str(seed)) if secret in shown]
    assert not racks & {"".join(sorted(text, key=lambda x: (x == "*", x))) for text in strings(seen)}
    assert not [token for token in tokens if token[-32:].encode() in contents(redis)]


def test_the_search_of_redis_sees_a_secret_in_every_kind_of_value(stack):
    redis, secrets = stack[0], [f"secret {n} {'а' * 200}".encode() for n in range(5)]
    redis.set("planted:0", secrets[0])
    redis.set("planted:1", zlib.compress(secrets[1]))
    redis.rpush("planted:2", secrets[2])
    redis.zadd("planted:3", {secrets[3]: 0})
    redis.hset("planted:4", "field", secrets[4])
    assert [each for each in secrets if each in contents(redis)] == secrets
