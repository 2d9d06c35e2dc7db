from collections import Counter

import pytest

from slovesa_game.rules.board import Tile
from slovesa_game.rules.erudit import Erudit, box
from slovesa_game.rules.game import Result
from slovesa_game.rules.moves import Move
from slovesa_game.rules.violations import Impossible
from tests.support.local_game import PASS, RESIGN, LocalGame, across, cells, refusal

WORDS = "ум шум ус"


def table(players=2, first_seat=0, **options):
    return LocalGame(Erudit(**options), WORDS, players, first_seat)


def play_um(game, score_before=0, rack="аааааму"):
    game.arrange_player(game.game.turn, rack=rack, score=score_before)
    return game.move(across("ум", 7, 7))


def test_each_player_is_dealt_seven_tiles():
    game = table(players=8).game
    assert [len(player.rack) for player in game.players] == [7] * 8
    assert Counter(game.bag + "".join(player.rack for player in game.players)) == box.TILE_COUNTS


def test_a_play_scores_and_draws_back_up_to_seven():
    game = table()
    top = game.game.bag[:2]
    event = play_um(game)
    assert (game.scores, event.standing.bag_size, game.game.used_words) == ([5, 0], 115, ("ум",))
    assert sorted(game.game.players[0].rack) == sorted("ааааа" + top)


def test_a_buy_back_moves_the_star():
    game = table()
    game.arrange_player(0, rack="ааааау*")
    game.move(Move("play", (Tile(7, 7, "у"), Tile(7, 8, "м", True))))
    game.arrange_player(1, rack="аааааам")
    game.move(Move("play", (Tile(7, 6, "ш", True),), cells((7, 8))))
    assert (game.game.board[7], game.game.stars, game.scores) == ("......шум......", cells((7, 6)), [5, 15])
    assert len(game.game.players[1].rack) == 7


def test_an_exchange_draws_before_the_old_tiles_go_back():
    game = table()
    game.arrange(bag="юя")
    game.arrange_player(0, rack="аааааъ*")
    event = game.move(Move("exchange", letters="ъ*"))
    assert (game.game.players[0].rack, sorted(game.game.bag)) == ("аааааюя", ["*", "ъ"])
    assert (event.effect.exchanged, game.game.turn) == (2, 1)


def test_an_exchange_needs_the_tiles_and_as_many_in_the_bag():
    game = table()
    game.arrange(bag="ю")
    game.arrange_player(0, rack="аааааъ*")
    assert refusal(game.move, Move("exchange", letters="ъъ")).code == "tile_not_in_rack"
    assert refusal(game.move, Move("exchange", letters="ъ*")).code == "bag_too_small"


def test_a_pass_costs_nothing():
    game = table()
    assert game.move(PASS).effect.penalized_seat is None
    assert game.scores == [0, 0]


def test_when_the_second_of_four_reaches_the_target_the_others_still_move_and_the_best_wins():
    game = table(players=4)
    game.move(PASS)
    assert play_um(game, score_before=195).standing.final_round
    game.move(PASS)
    game.arrange_player(3, rack="ш", score=190)
    game.move(across("ш", 7, 6))
    assert (game.scores, game.game.result) == ([0, 200, 0, 205], Result("target_reached", (3,)))


def test_a_round_starts_at_the_first_seat():
    game = table(players=3, first_seat=1)
    game.move(PASS)
    play_um(game, score_before=195)
    assert game.game.turn == 0
    game.move(PASS)
    assert game.game.result == Result("target_reached", (2,))


def test_the_last_player_of_a_round_ends_the_game_at_once():
    game = table()
    game.move(PASS)
    assert play_um(game, score_before=195).standing.status == "finished"


def test_a_point_short_of_the_target_starts_nothing():
    assert not play_um(table(), score_before=194).standing.final_round


def test_a_target_of_zero_is_never_reached():
    assert not play_um(table(target_score=0), score_before=1000).standing.final_round


def test_the_last_round_runs_to_its_end_whoever_resigns():
    game = table(players=4)
    play_um(game, score_before=195)
    game.move(RESIGN, seat=0)
    game.move(PASS)
    game.move(RESIGN, seat=2)
    assert game.game.turn == 3
    game.move(PASS)
    assert game.game.result == Result("target_reached", (1, 3))


def test_playing_the_last_tile_starts_the_last_round_and_racks_cost_nothing():
    game = table()
    game.arrange(bag="")
    play_um(game, rack="му")
    game.move(PASS)
    assert (game.scores, game.game.result) == ([5, 0], Result("out_of_tiles", (0,)))


def test_the_target_outranks_running_out_of_tiles():
    game = table()
    game.arrange(bag="")
    play_um(game, rack="му")
    game.arrange_player(1, rack="аш", score=190)
    game.move(across("ш", 7, 6))
    assert game.game.result.reason == "target_reached"


def test_a_resigned_rack_goes_back_to_the_bag():
    standing = table(players=3).move(RESIGN, seat=2).standing
    assert (standing.bag_size, standing.players[2].rack_size) == (117, 0)


def test_the_set_must_fill_every_rack():
    counts = dict.fromkeys(box.TILE_COUNTS, 0) | {"а": 14}
    assert table(tile_counts=counts).game.bag == ""
    with pytest.raises(Impossible, match="tile_counts"):
        table(players=3, tile_counts=counts)
