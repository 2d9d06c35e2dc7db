import pytest

from slovesa_game.rules.balda import Balda
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.game import Player, Result
from slovesa_game.rules.moves import Move
from slovesa_game.rules.violations import Impossible
from tests.support.local_game import PASS, RESIGN, LocalGame, across, refusal

WORDS = "ум балда балл"


def table(players=2, **options):
    return LocalGame(Erudit(), WORDS, players, **options)


def waiting(variant=None):
    seats = [Player("Аня"), Player(), Player(), Player(bot="easy")]
    return LocalGame(variant or Erudit(), WORDS, seats, first_seat=None)


def test_nothing_is_dealt_or_drawn_before_the_start():
    erudit, balda = waiting().game, waiting(Balda()).game
    assert (erudit.status, erudit.first_seat, erudit.players[0].rack, len(erudit.bag)) == (
        "waiting",
        None,
        "",
        131,
    )
    assert (balda.variant.start_word, set(balda.board)) == (None, {"....."})


def test_joiners_take_the_lowest_open_seat_and_the_last_one_starts_the_game():
    game = waiting(Balda())
    assert game.join("Боря").seat == 1
    start = game.join("Вера")
    assert (start.seat, start.standing.status, start.standing.turn) == (2, "active", game.game.first_seat)
    assert "".join(tile.letter for tile in start.effect.tiles) == game.game.variant.start_word == "балда"
    assert refusal(game.join, "Гоша").code == "game_full"


def test_a_joiner_who_resigns_before_the_start_frees_the_seat():
    game = waiting()
    game.join("Боря")
    game.move(RESIGN, seat=1)
    assert game.join("Вера").seat == 1


def test_the_creator_who_resigns_before_the_start_cancels_the_game():
    game = waiting()
    assert game.move(RESIGN, seat=0).standing.result == Result("cancelled", ())
    assert refusal(game.join, "Боря").code == "game_not_active"


def test_only_the_player_on_turn_in_an_active_game_may_move():
    assert refusal(waiting().move, PASS, seat=0).code == "game_not_active"
    assert refusal(table().move, PASS, seat=1).code == "not_your_turn"


def test_the_lot_can_fall_on_any_seat_and_a_seed_fixes_it_with_the_deal():
    games = [table(3, first_seat=None, seed=seed).game for seed in range(30)]
    assert {game.first_seat for game in games} == {0, 1, 2}
    assert games[7] == table(3, first_seat=None, seed=7).game
    assert table(seed=None).game.bag != table(seed=None).game.bag


def test_the_first_seat_must_exist():
    with pytest.raises(Impossible, match="first_seat"):
        table(first_seat=2)


def test_the_others_play_on_past_one_who_resigned_and_who_cannot_win():
    game = table(3)
    game.arrange_player(1, score=100)
    assert game.move(RESIGN, seat=1).standing.turn == 0
    assert game.move(PASS).standing.turn == 2
    assert refusal(game.move, RESIGN, seat=1).code == "not_your_turn"
    assert game.move(RESIGN, seat=2).standing.result == Result("last_player", (0,))
    assert refusal(game.move, RESIGN, seat=0).code == "game_not_active"


def test_the_last_player_outranks_the_target():
    game = table()
    game.arrange_player(0, rack="му", score=200)
    game.move(across("ум", 7, 7))
    assert game.move(RESIGN).standing.result == Result("last_player", (0,))


def test_three_idle_turns_each_stall_the_game_and_equal_scores_share_the_win():
    game = table(3)
    for _ in range(7):
        game.move(PASS)
    assert game.time_out().standing.result is None
    exchange = Move("exchange", letters=game.game.players[2].rack)
    assert game.move(exchange).standing.result == Result("stalled", (0, 1, 2))


def test_a_play_starts_the_count_of_idle_turns_again():
    game = table()
    for _ in range(5):
        game.move(PASS)
    game.arrange_player(1, rack="аму")
    game.move(across("ум", 7, 7))
    assert [game.move(PASS).standing.status for _ in range(6)] == ["active"] * 5 + ["finished"]


def test_a_game_stalls_when_the_only_one_with_a_turn_to_come_resigns():
    game = table(3)
    for _ in range(8):
        game.move(PASS)
    assert game.move(RESIGN).standing.result == Result("stalled", (0, 1))


def test_each_turn_has_its_own_deadline_but_a_bot_has_none():
    game = table([Player("Аня"), Player("Боря"), Player(bot="easy")], turn_seconds=10)
    game.now = 4000
    assert (game.game.deadline, game.move(PASS).standing.deadline) == (10_000, 14_000)
    game.now = 5000
    assert game.move(RESIGN, seat=0).standing.deadline == 14_000
    assert game.restart_clock().standing.deadline == 15_000
    assert game.move(PASS).standing.deadline is None


def test_a_third_timeout_in_a_row_is_a_resignation():
    game = table(turn_seconds=10)
    for _ in range(2):
        game.time_out()
        game.move(PASS)
    event = game.time_out()
    assert (event.type, event.standing.result) == ("timeout", Result("last_player", (1,)))


def test_a_move_of_ones_own_breaks_a_row_of_timeouts():
    game = table(turn_seconds=10)
    game.arrange_player(0, timeouts_in_a_row=2)
    game.move(PASS)
    game.move(PASS)
    assert not game.time_out().standing.players[0].resigned
