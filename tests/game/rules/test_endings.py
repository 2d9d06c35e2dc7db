"""Aborts, claims, timeouts, single players and turn limits."""

import pytest

from slovesa_game.rules import records
from slovesa_game.rules.balda import Balda
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.game import Player, Result
from slovesa_game.rules.moves import Move
from tests.support.local_game import PASS, RESIGN, LocalGame, drawn, refusal

ABORT, CLAIM = Move("abort"), Move("claim")
WORDS = "ум балда балл лад дал"
WEEK = 168 * 3_600_000


def erudit(players=2, **options):
    return LocalGame(Erudit(), WORDS, players, **options)


def ball():
    _, _, tiles = drawn(
        """
        . . . . .
        . . Л . .
        б а л д а
        """
    )
    return Move("play", tiles, word="балл")


def left_by(game):
    return [each.left_by for each in game.game.players]


def passes_the_referee(game):
    replayed = records.replay(records.write_down(game.game, game.entries), game.world)
    return (replayed.violation, replayed.game.result) == (None, game.game.result)


def test_anyone_may_abort_until_every_person_has_had_a_turn():
    seats = [Player("Аня"), Player("Боря"), Player(bot="easy")]
    early, late = (erudit(seats, early_endings=True) for _ in range(2))
    early.move(PASS)
    assert early.move(ABORT, seat=0).type == "abort"
    assert early.game.result == Result("cancelled", ())
    late.move(PASS)
    late.move(PASS)
    assert refusal(late.move, ABORT, seat=0).code == "move_not_allowed"


@pytest.mark.parametrize("conditions", [{}, {"early_endings": True, "rated": True}])
def test_an_abort_needs_early_endings_and_an_unrated_game(conditions):
    assert refusal(erudit(**conditions).move, ABORT).code == "move_not_allowed"


def test_a_guest_may_abort_a_game_that_is_still_waiting():
    game = erudit([Player("Аня"), Player(), Player()], early_endings=True)
    game.join("Боря")
    assert game.move(ABORT, seat=1).standing.status == "finished"


def test_a_claim_puts_out_the_silent_player_after_a_week_and_the_rest_play_on():
    game = erudit(3, early_endings=True)
    game.now = 1000
    game.move(PASS)
    assert game.game.claimable_at == 1000 + WEEK
    game.now = WEEK + 999
    assert refusal(game.move, CLAIM, seat=0).code == "move_not_allowed"
    game.now += 1
    assert refusal(game.move, CLAIM, seat=1).code == "move_not_allowed"
    game.move(CLAIM, seat=0)
    assert (left_by(game), game.game.turn, len(game.game.bag)) == ([None, "claim", None], 2, 131 - 14)
    assert refusal(game.move, CLAIM, seat=0).code == "move_not_allowed"

    game.now += WEEK
    game.move(CLAIM, seat=0)
    assert game.game.result == Result("last_player", (0,))
    assert passes_the_referee(game)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {}),
        (2, {"early_endings": True, "turn_seconds": 60}),
        ([Player(bot="easy"), Player("Аня")], {"early_endings": True}),
    ],
)
def test_there_is_no_claim_without_early_endings_with_a_clock_or_against_a_bot(players, options):
    game = erudit(players, **options)
    game.now = 2 * WEEK
    assert (game.game.claimable_at, refusal(game.move, CLAIM, seat=1).code) == (None, "move_not_allowed")


@pytest.mark.parametrize("limit", [1, 2, 3])
def test_so_many_timeouts_in_a_row_put_a_player_out(limit):
    game = erudit(turn_seconds=60, max_timeouts=limit)
    for _ in range(limit - 1):
        game.time_out()
        game.move(PASS)
    assert left_by(game) == [None, None]
    game.time_out()
    assert (left_by(game), game.game.result) == (["timeout", None], Result("last_player", (1,)))
    assert passes_the_referee(game)


def test_in_a_rated_game_only_a_timeout_on_the_first_turn_puts_a_player_out():
    game = erudit(3, turn_seconds=60, rated=True)
    game.move(PASS)
    game.time_out()
    game.move(PASS)
    game.time_out()
    assert left_by(game) == [None, "timeout", None]
    game.move(RESIGN)
    assert passes_the_referee(game)


def test_a_single_player_wins_by_finishing_and_nobody_by_leaving():
    stayed, left = erudit(1), erudit(1)
    for _ in range(3):
        stayed.move(PASS)
    left.move(RESIGN)
    assert (stayed.game.result, left.game.result) == (Result("stalled", (0,)), Result("last_player", ()))


def test_the_turn_limit_ends_a_game_once_each_remaining_player_has_reached_it():
    game = LocalGame(Balda(start_word="балда", allow_uneven=True), WORDS, 3, max_turns=1)
    game.move(ball())
    game.move(PASS)
    assert game.game.result is None
    game.move(RESIGN)
    assert game.game.result == Result("turn_limit", (0,))
    assert passes_the_referee(game)


def test_the_turn_limit_is_the_last_reason_in_rank():
    game = erudit(1, max_turns=3)
    for _ in range(3):
        game.move(PASS)
    assert game.game.result.reason == "stalled"


def test_refusing_a_word_does_not_use_up_a_turn():
    game = LocalGame(Balda(start_word="балда", checking="on_refusal"), "балда лад дал", max_turns=1)
    game.move(ball())
    assert game.move(PASS).effect.withdrawn
    assert (game.game.turn, game.game.result) == (1, None)
