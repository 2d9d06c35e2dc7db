"""Racks, the bag, the seed, tokens and keys reach nobody else before the end."""

import json
from random import Random

import pytest

from tests.support import processes
from tests.support.playing import PASS, Match, across, fresh_key, streamed_events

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
    match = Match(service.client, seed=seed, players=[{"name": "Аня"}, {}, {"bot": "easy"}])
    match.join("Боря", key)
    (snapshot,) = redis.keys(f"*:game:{match.id}")
    stream, seen, racks, bags = streamed_events(match.stream()), [], set(), set()

    while (game := match.game())["status"] == "active":
        if game["turn"] not in match.tokens:
            match.events(after=game["version"], wait=30)
            continue
        stored = json.loads(redis.get(snapshot))["game"]
        bags.add(stored["bag"][:8])
        racks |= {text for text in strings(stored["players"][1:]) if len(text) == 7}
        # All that seat 0 and a watcher can get.
        answers = [match.get(), match.get("/events"), match.get("/record"), match.get("/review")]
        answers += [match.get(seat=0), match.get("/hints", 0), match.preview(0, across("ъъъъ"))]
        answers += [match.move(0, across("щщщ")), match.move(0, PASS | {"expected_version": 0})]
        seen += [answer.json() for answer in answers]
        if random.random() < 0.3:
            rack = match.game(game["turn"])["you"]["rack"]
            match.move(game["turn"], {"type": "exchange", "letters": rack}, fresh_key())
        else:
            match.take_turn()
    seen += list(stream)

    logs = service.log() + worker.log() + lexicon_api.log() + service.client.get("/metrics").text
    shown = json.dumps(seen, ensure_ascii=False) + logs
    tokens = [*match.tokens.values(), *key.values()]
    assert len(racks) > 4
    assert not [secret for secret in (*racks, *bags, *tokens, str(seed)) if secret in shown]
    assert not racks & {"".join(sorted(text, key=lambda x: (x == "*", x))) for text in strings(seen)}
    stored = b"".join(name + (redis.dump(name) or b"") for name in redis.scan_iter()) + redis.get(snapshot)
    assert not [token for token in tokens if token.encode() in stored]
