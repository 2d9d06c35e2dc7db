"""Release 1.0.0 itself, beside the present code and before it on the same store."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import processes
from tests.support.answers import holds
from tests.support.playing import BALDA, NONSENSE, PAIR, PASS, RESIGN, Match, across, fresh_key, problem
from tests.support.release import release_command
from tests.support.users import Backend, settle

pytestmark = pytest.mark.slow

KEYED = ("--api-key", processes.API_KEY)
# These differ from one server or moment to the next.
UNSTABLE = {"id", "at", "created_at", "deadline", "expires_at", "dictionary_version", "invite", "token"}


def released(service):
    """Make a service run the release, which lacks the key and answers by its own documents."""
    service.command[: len(processes.SLOVESA)] = release_command()
    if isinstance(service, processes.Service):
        service.client.service = None
    return service


def stable(value):
    if isinstance(value, dict):
        return {name: stable(each) for name, each in value.items() if name not in UNSTABLE}
    return [*map(stable, value)] if isinstance(value, list) else value


def test_games_and_tokens_of_the_release_play_on_in_its_data_folder(tmp_path):
    with released(processes.serve(tmp_path)) as old:
        api, key = old.client, fresh_key()
        over, people = Match(api, kind="balda"), Match(api)
        over.take_turn()
        over.move(0, RESIGN)
        move = people.best_move(0)
        acknowledged = people.move(0, move, key).json()["event"]
        waiting = Match(api, players=[PAIR[0], {}], listed=True)
        clocked = Match(api, **BALDA, turn_seconds=5)
        bots = Match(api, players=[{"bot": "easy"}] * 8, erudit={"target_score": 0})
        before = {match: (match.game(seat=0), match.events()) for match in (over, people, waiting)}

    with processes.serve(tmp_path, *KEYED) as new:
        matches, backend = (over, people, waiting, clocked, bots), Backend(new.client)
        for match in matches:
            match.api = new.client
        assert all(holds([match.game(seat=0), match.events()], [*was]) for match, was in before.items())
        assert holds(people.move(0, move, key).json()["event"], acknowledged)
        processes.wait_for(lambda: set(backend.game_ids()) == {each.id for each in matches}, "the list")
        assert [each["id"] for each in new.client.get("/v1/games").json()["games"]] == [waiting.id]
        assert waiting.join("Боря").ok
        processes.wait_for(lambda: "timeout" in [each["type"] for each in clocked.events()], "the clock")
        for match in (people, bots):
            assert match.play_out()["status"] == "finished"
        settle(new.client)
        noticed = [each["event"] for each in backend.notices() if each["game_id"] == people.id]
        assert noticed == people.events(after=2)
        record = people.get("/record").json()
        record["extra_words"] = people.game()["used_words"]  # the dictionary may have lost one since
        assert new.client.post("/v1/referee/game", json=record).json()["legal"]
        assert over.move(0, None, route="/rematch").ok


def test_beside_new_replicas_an_old_one_refuses_a_changed_game_and_loses_nothing(lexicon_api):
    with (
        processes.RedisServer() as redis,
        released(processes.game_api(redis.url, lexicon_api.url, has_key=False)) as old,
        processes.game_api(redis.url, lexicon_api.url) as new,
        processes.worker(redis.url, lexicon_api.url),
    ):
        match, key = Match(old.client, players=[PAIR[0], {"bot": "easy"}]), fresh_key()
        first = match.move(0, PASS, key).json()["event"]
        processes.wait_for(lambda: match.get().status_code == 503, "the new worker's turn")
        assert problem(match.move(0, PASS)) == problem(match.move(0, PASS, key)) == (503, "newer_format")
        match.api = new.client
        assert holds(match.move(0, PASS, key).json()["event"], first)
        assert [each["seat"] for each in match.events()] == [None, 0, 1]


@pytest.fixture(scope="module")
def old(lexicon_api):
    """It shares the present lexicon, so that both servers have the same words."""
    with (
        processes.RedisServer() as redis,
        released(processes.game_api(redis.url, lexicon_api.url, has_key=False)) as service,
    ):
        yield service.client


@pytest.mark.parametrize("seed", range(8))
def test_a_seeded_game_gets_the_answers_that_it_got_in_the_release(old, api, seed):
    rules = {"kind": "erudit"} if seed % 2 else {"kind": "balda", "balda": {"checking": "on_refusal"}}
    matches = [Match(each, **rules, players=PAIR * 2, first_seat=None, seed=seed) for each in (old, api)]

    def same(call):
        was, now = map(call, matches)
        assert now.status_code == was.status_code
        assert holds(stable(now.json()), stable(was.json())), (now.json(), was.json())
        return was.json()

    while (game := same(lambda match: match.get(seat=0)))["status"] == "active":
        seat, version = game["turn"], game["version"]
        rack = matches[0].game(seat)["you"]["rack"] or "а"
        odd_turns = {3: PASS, 5: {"type": "exchange", "letters": rack[:3]}, 8: RESIGN}
        best = matches[0].best_move(seat)
        for move in (across("ъъ", 0, 0), NONSENSE, odd_turns.get(version, best), best):
            if "event" in same(lambda match, move=move, seat=seat: match.move(seat, move)):
                break
    for route in ("/events", "/record"):
        same(lambda match, route=route: match.get(route))
    assert api.post("/v1/referee/game", json=matches[0].get("/record").json()).json()["legal"]


def test_no_metric_or_stated_limit_of_the_release_is_gone_or_lower(old, api):
    for each in (old, api):
        Match(each, **BALDA).move(0, NONSENSE)
    was, now = (set(re.findall(r"# TYPE (slovesa_.*)", each.get("/metrics").text)) for each in (old, api))
    assert was <= now
    was, now = (each.get("/v1/rules").json()["limits"] for each in (old, api))
    assert [x for x in was if (now[x] > was[x] if x.startswith("min_") else now[x] < was[x])] == []


def test_every_flag_and_promised_name_of_the_release_is_there_with_its_parameters(tmp_path):
    script = Path(__file__).with_name("list_names.py")
    was = json.loads(subprocess.check_output([*release_command()[:-2], script, "defined"], cwd=tmp_path))
    now = json.loads(subprocess.check_output([sys.executable, script, "importable"], cwd=tmp_path))
    assert len(was) > 200
    assert [name for name, taken in was.items() if name not in now or now[name][: len(taken)] != taken] == []
