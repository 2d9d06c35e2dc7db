import pytest

from slovesa_game.rules.board import Tile
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.game import Player, Result, Ruleset
from slovesa_game.rules.moves import Move
from slovesa_game.rules.records import Record, RecordedMove, replay
from tests.support.local_game import PASS, RESIGN, across, world

UM = RecordedMove(0, across("ум", 7, 7), 5, "аакмру*")
SHUM = RecordedMove(1, across("ш", 7, 6))


def judged(*moves, result=None):
    record = Record(Ruleset(Erudit()), (Player("Аня"), Player("Боря")), 0, moves, result)
    game, violation, failed_at = replay(record, world("ум шум", Erudit()))
    return violation and violation.code, failed_at, [player.score for player in game.players]


def test_claims_are_optional():
    assert judged(UM, SHUM) == judged(UM._replace(score=None, rack=None), SHUM) == (None, None, [5, 15])


@pytest.mark.parametrize(
    ("code", "second"),
    [
        ("not_your_turn", RecordedMove(0, across("ъ", 0, 99))),
        ("not_your_turn", RecordedMove(5, RESIGN)),
        ("word_not_playable", RecordedMove(1, across("щ", 7, 6))),
        ("score_mismatch", SHUM._replace(score=16)),
        ("score_mismatch", RecordedMove(1, PASS, score=1)),
        ("tile_not_in_rack", SHUM._replace(rack="ааааааа")),
        ("tile_not_in_rack", SHUM._replace(rack="ш")),
        ("tile_not_in_rack", SHUM._replace(rack="ааааашш")),
        ("tile_not_in_rack", SHUM._replace(rack="аааш***")),
    ],
)
def test_the_first_false_move_is_named_and_the_game_is_left_as_before_it(code, second):
    assert judged(UM, second, RecordedMove(0, across("ъ", 0, 99))) == (code, 1, [5, 0])


def test_a_rack_must_keep_what_was_not_played():
    assert judged(UM, SHUM, RecordedMove(0, PASS, rack="аакрюя*"))[0] is None
    assert judged(UM, SHUM, RecordedMove(0, PASS, rack="абкрюя*"))[0] == "tile_not_in_rack"


def test_with_no_claim_a_rack_cannot_hold_a_tile_that_another_is_known_to_have():
    assert judged(UM._replace(rack="аакмруш"), SHUM)[0] == "tile_not_in_rack"
    assert (
        judged(UM._replace(rack="аакмруш"), RecordedMove(1, Move("play", (Tile(7, 6, "ш", True),))))[0]
        is None
    )


def test_an_exchanged_tile_can_be_drawn_by_another():
    exchange = RecordedMove(0, Move("exchange", letters="ш"), rack="аакмруш")
    assert judged(exchange, RecordedMove(1, PASS, rack="ооооооо"), UM._replace(rack="аакмруш"))[0] is None


def test_nothing_follows_the_end():
    assert judged(UM, RecordedMove(0, RESIGN), SHUM)[:2] == ("game_not_active", 2)


def test_a_claimed_result_is_checked():
    moves = (UM, RecordedMove(0, RESIGN))
    assert judged(*moves, result=Result("last_player", (1,)))[0] is None
    assert judged(*moves, result=Result("last_player", (0,)))[:2] == ("result_mismatch", None)
    assert judged(UM, result=Result("last_player", (0,)))[:2] == ("result_mismatch", None)
