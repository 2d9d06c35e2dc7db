import json
from collections import Counter
from pathlib import Path

import pytest

from tests.support.playing import BALDA, BALL, PAIR, PASS, RESIGN, Match, faulty_fields

# A seed's deal is a promise. Never rewrite these.
PINNED = json.loads((Path(__file__).parent / "deals.json").read_text(encoding="utf-8"))


def deal(api, **body):
    return api.post("/v1/referee/deal", json={"kind": "erudit", "seats": 2} | body)


def verdict(api, **record):
    return api.post("/v1/referee/game", json={"players": PAIR, "moves": []} | record).json()


@pytest.mark.parametrize("pinned", PINNED, ids=lambda each: str(each["request"]["seed"]))
def test_a_seed_gives_the_deal_that_it_always_gave(api, pinned):
    dealt = deal(api, **pinned["request"]).json()
    assert (dealt["bag"], dealt["first_seat"]) == (pinned["bag"], pinned["first_seat"])


def test_with_no_seed_each_deal_is_the_whole_set_in_a_new_order(api):
    one, other = (deal(api).json() for _ in range(2))
    assert one["bag"] != other["bag"]
    assert (len(one["bag"]), Counter(one["bag"]), one["start_word"]) == (131, Counter(other["bag"]), None)


def test_balda_is_dealt_a_start_word_and_no_bag(api):
    one, again, other = (deal(api, kind="balda", seed=seed).json() for seed in (1, 1, 2))
    assert (one, one["bag"], len(one["start_word"])) == (again, None, 5)
    assert one["start_word"] != other["start_word"]
    assert deal(api, **BALDA).json()["start_word"] == "балда"


@pytest.mark.parametrize(
    ("field", "body"), [("seats", {"seats": 0}), ("seats", {"seats": 9}), ("seed", {"seed": "a"})]
)
def test_a_bad_request_for_a_deal_is_named(api, field, body):
    assert faulty_fields(deal(api, **body)) == [field]


def test_a_bag_that_is_not_the_set_is_named(api):
    bag = deal(api).json()["bag"]
    for record in ({"kind": "erudit", "bag": bag[1:]}, BALDA | {"bag": bag}):
        answer = api.post("/v1/referee/game", json=record | {"players": PAIR, "moves": []})
        assert faulty_fields(answer) == ["bag"]


def test_a_verdict_says_whether_the_draws_were_checked(api):
    records = ({"kind": "erudit"}, {"kind": "erudit", "bag": deal(api).json()["bag"]}, BALDA)
    assert [verdict(api, **each)["draws_checked"] for each in records] == [False, True, True]


@pytest.mark.parametrize(
    ("rules", "custom"),
    [
        ({"kind": "erudit", "erudit": {"bonus": 15, "tile_values": {"а": 1}}, "extra_words": []}, []),
        ({"kind": "erudit", "erudit": {"bonus": 50}, "extra_words": ["ъъ"]}, ["erudit.bonus", "extra_words"]),
        ({"kind": "erudit", "erudit": {"tile_values": {"а": 99}}}, ["erudit.tile_values"]),
        (BALDA, []),
        ({"kind": "balda", "balda": {"start_word": "балда", "diagonals": True}}, ["balda.diagonals"]),
    ],
)
def test_a_verdict_names_the_rules_that_were_changed(api, rules, custom):
    assert verdict(api, **rules)["custom_rules"] == custom


@pytest.mark.parametrize("rules", [{"kind": "erudit"}, {"kind": "balda"}])
def test_an_exported_record_has_no_bag_and_no_custom_rules_and_says_when_and_where(api, rules):
    match = Match(api, **rules, max_turns=1, max_timeouts=2)
    match.play_out()
    record = match.get("/record").json()
    assert [record[each] for each in ("format", "bag", "game_id", "max_turns", "max_timeouts")] == [
        1,
        None,
        match.id,
        1,
        2,
    ]
    assert [each["at"] for each in record["moves"]] == [each["at"] for each in match.events(after=1)]
    judged = verdict(api, **record)
    assert (judged["legal"], judged["custom_rules"], judged["result"]["reason"]) == (True, [], "turn_limit")


@pytest.mark.parametrize("name", ["\u200b", "Аня\u202e"])
def test_a_record_may_have_any_name_that_the_last_release_took(api, name):
    assert verdict(api, **BALDA, players=[{"name": name}, PAIR[1]])["legal"]


def test_a_record_cannot_abort_or_claim(api):
    for move in ("abort", "claim"):
        judged = verdict(api, **BALDA, moves=[{"seat": 0, "move": {"type": move}}])
        assert judged["violation"]["code"] == "move_not_allowed"


def test_a_record_for_one_seat_ends_with_no_winner_if_they_leave(api):
    moves = [{"seat": 0, "move": move} for move in (BALL, PASS, RESIGN)]
    assert verdict(api, **BALDA, players=PAIR[:1], moves=moves)["result"] == {
        "reason": "last_player",
        "winners": [],
    }


@pytest.mark.parametrize("bot", ["beginner", "expert"])
def test_a_bots_move_is_legal_scored_and_fixed_by_its_seed(api, bot):
    question = {"kind": "erudit", "position": {"board": ["." * 15] * 15, "rack": "аекорт*"}}
    one, again = (
        api.post("/v1/referee/bot-move", json=question | {"bot": bot, "seed": 1}).json() for _ in range(2)
    )
    judged = api.post("/v1/referee/move", json=question | {"move": one["move"]}).json()
    assert (one, judged["legal"], judged["score"]) == (again, True, one["score"])
    assert one["score"] > 0


def test_a_bot_with_no_play_passes_and_one_with_no_rack_is_refused(api):
    question = {"kind": "erudit", "bot": "hard", "position": {"board": ["." * 15] * 15, "rack": "ъ"}}
    assert api.post("/v1/referee/bot-move", json=question).json()["move"]["type"] == "pass"
    del question["position"]["rack"]
    assert faulty_fields(api.post("/v1/referee/bot-move", json=question)) == ["position.rack"]
