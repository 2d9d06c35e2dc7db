"""With a dependency away the answer is a 503, nothing changes, and play goes on when it returns."""

import json
import os
import signal

import pytest

from tests.support import processes
from tests.support.playing import BALDA, BALL, NONSENSE, PASS, Match, problem, streamed_events


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dictionaries")
    (folder / "small.txt").write_text("балда\nбалл\nдар\n", encoding="utf-8")
    with (
        processes.durable_redis() as redis,
        processes.lexicon_api("--dictionary-dir", folder) as lexicon,
        processes.game_api(redis.url, lexicon.url) as service,
    ):
        yield redis, lexicon, service, folder


def readiness(api):
    return {each["name"]: each["ready"] for each in api.get("/readyz").json()["dependencies"]}


def test_without_the_lexicon_a_play_is_refused_and_not_guessed(stack):
    _, lexicon, service, _ = stack
    match = Match(service.client, **BALDA)
    lexicon.kill()
    refused = match.move(0, NONSENSE)
    assert (*problem(refused), refused.headers["Retry-After"]) == (503, "lexicon_unavailable", "1")
    processes.wait_for(lambda: match.preview(0, BALL).status_code == 503, "trust in the version to end", 6)
    assert problem(match.move(0, BALL)) == (503, "lexicon_unavailable")
    assert (readiness(service.client), match.game()["version"]) == ({"redis": True, "lexicon": False}, 1)
    lexicon.start()
    assert match.move(0, BALL).ok


def test_without_redis_games_wait_and_the_referee_works(stack):
    redis, _, service, _ = stack
    api = service.client
    match = Match(api)
    stream = streamed_events(match.stream(after=1))
    redis.kill()
    for answer in (match.get(), match.move(0, PASS), api.get("/v1/games")):
        assert (*problem(answer), answer.headers["Retry-After"]) == (503, "store_unavailable", "1")
    assert (readiness(api), api.get("/healthz").ok, api.get("/metrics").ok) == (
        {"redis": False, "lexicon": True},
        True,
        True,
    )
    question = {"kind": "balda", "position": {"board": [".....", ".....", "балда"]}, "move": BALL}
    assert api.post("/v1/referee/move", json=question).json()["legal"]
    redis.start()
    assert match.move(0, PASS).json()["event"] == next(stream)


@pytest.mark.parametrize(("part", "code"), [(0, "store_unavailable"), (1, "lexicon_unavailable")])
def test_a_dependency_that_hangs_is_given_up_on(stack, part, code):
    match = Match(stack[2].client, **BALDA)
    os.killpg(stack[part].pid, signal.SIGSTOP)
    try:
        assert problem(match.move(0, NONSENSE)) == (503, code)
    finally:
        os.killpg(stack[part].pid, signal.SIGCONT)
    assert match.move(0, BALL).ok


def test_a_new_version_of_a_dictionary_takes_hold_and_old_plays_stand(stack):
    _, lexicon, service, folder = stack
    match = Match(service.client, **BALDA, dictionary="small")
    began_with = match.move(0, BALL).json()["game"]["dictionary_version"]
    (folder / "small.txt").write_text("балда\nдак\nбар\n", encoding="utf-8")
    lexicon.stop()
    lexicon.start()
    processes.wait_for(
        lambda: match.get("/hints", 1).json()["dictionary_version"] != began_with, "the version", 6
    )
    assert {hint["words"][0]["word"] for hint in match.get("/hints", 1).json()["hints"]} == {"дак", "бар"}
    dar = {"type": "play", "tiles": [{"row": 1, "col": 4, "letter": "р"}], "word": "дар"}
    assert problem(match.move(1, dar)) == (422, "word_not_playable")
    assert (match.game()["used_words"], match.game()["dictionary_version"]) == (["балда", "балл"], began_with)


def test_a_request_id_reaches_both_logs(stack):
    _, lexicon, service, _ = stack
    answer = Match(service.client, **BALDA).move(0, NONSENSE, {"X-Request-ID": 'trace-"42"'})
    assert answer.headers["X-Request-ID"] == 'trace-"42"'
    for log in (service.log(), lexicon.log()):
        assert 'trace-"42"' in {json.loads(line)["request_id"] for line in log.splitlines()}


def test_two_versions_that_answer_in_turn_are_each_fetched_once(stack):
    _, lexicon, service, folder = stack
    question = {"kind": "balda", "dictionary": "small", "position": {"board": ["...", "дар", "..."]}}
    exports = lexicon.log().count("/export")
    for words in ("удар\n", "радар\n", "удар\n"):
        lexicon.stop()
        (folder / "small.txt").write_text(words, encoding="utf-8")
        lexicon.start()
        # A word that is not known to be playable is always asked about, which brings the version.
        service.client.post("/v1/games", json=BALDA | {"dictionary": "small", "players": [{}, {}]})
        assert service.client.post("/v1/referee/hints", json=question).ok
    assert lexicon.log().count("/export") == exports + 2
