from slovesa_game.rules.balda import Balda
from slovesa_game.rules.board import Cell, Tile
from slovesa_game.rules.game import Result, Withdrawn
from slovesa_game.rules.moves import Move
from tests.support.local_game import PASS, RESIGN, LocalGame, refusal

WORDS = "балда балл дар бак ад"
BALL = Move("play", (Tile(1, 2, "л"),), word="балл")
DAR = Move("play", (Tile(1, 4, "р"),), word="дар")
NONSENSE = Move("play", (Tile(3, 0, "ъ"),), word="ъбал")


def table(players=2, words=WORDS, **options):
    return LocalGame(Balda(start_word="балда", **options), words, players)


def at_a_table(players=2, words=WORDS):
    return table(players, words, checking="on_refusal")


def test_a_pass_and_a_timeout_each_cost_a_point():
    game = table()
    game.move(BALL)
    assert game.move(PASS).effect.penalized_seat == 1
    assert game.time_out().effect.penalized_seat == 0
    assert [(player.score, player.penalties) for player in game.game.players] == [(3, 1), (-1, 1)]


def test_the_move_that_fills_the_board_finishes_the_game():
    game = table()
    game.arrange(board=("ааааа", "аа.аа", "балда", "ааааа", "ааааа"))
    assert game.move(BALL).standing.result == Result("board_full", (0,))


def test_the_game_ends_as_soon_as_no_play_is_left():
    game = table(words="балда балл дар")
    assert game.move(BALL).standing.result is None
    assert game.move(DAR).standing.result == Result("no_moves", (0,))


def test_a_board_with_no_play_at_all_is_over_at_the_start():
    assert table(words="балда").game.result == Result("no_moves", (0, 1))


def test_by_default_nonsense_never_reaches_the_board():
    assert refusal(table().move, NONSENSE).code == "word_not_playable"


def test_a_refused_word_loses_its_letter_and_points_and_the_one_who_refused_moves():
    game = at_a_table()
    before = game.game
    game.move(NONSENSE)
    assert game.scores == [4, 0]
    effect = game.move(PASS).effect
    assert (effect.withdrawn, effect.penalized_seat) == (Withdrawn(0, "ъбал", Cell(3, 0)), 0)
    assert (game.game.board, game.game.used_words) == (before.board, before.used_words)
    assert (game.scores, game.game.turn) == ([-1, 0], 1)


def test_a_second_pass_after_a_withdrawal_is_an_ordinary_one():
    game = at_a_table()
    for move in (NONSENSE, PASS, PASS):
        game.move(move)
    assert (game.scores, game.game.turn) == ([-1, -1], 0)


def test_refusing_a_good_word_costs_the_one_who_refused():
    game = at_a_table()
    game.move(BALL)
    assert game.move(PASS).effect.withdrawn is None
    assert (game.scores, game.game.turn) == ([4, -1], 0)


def test_a_word_that_the_next_player_lets_stand_stands():
    game = at_a_table()
    for move in (NONSENSE, BALL, PASS):
        game.move(move)
    assert game.game.used_words == ("балда", "ъбал", "балл")


def test_a_timeout_does_not_question_the_word_and_nor_can_a_later_pass():
    game = at_a_table(players=4)
    game.move(NONSENSE)
    game.time_out()
    game.move(PASS)
    assert game.scores == [4, -1, -1, 0]


def test_a_resignation_is_no_turn_so_the_next_to_move_may_still_refuse():
    game = at_a_table(players=4)
    game.move(NONSENSE)
    game.move(RESIGN)
    assert game.move(PASS).effect.withdrawn.seat == 0


def test_paths_and_repeats_are_checked_at_once_even_at_a_table():
    game = at_a_table()
    assert refusal(game.move, NONSENSE._replace(word="ъдал")).code == "no_path"
    assert refusal(game.move, Move("play", (Tile(1, 1, "б"),), word="балда")).code == "word_repeated"


def test_a_play_that_would_end_the_game_is_checked_at_once():
    game = at_a_table()
    game.arrange(board=("ааааа", "ааааа", "балда", ".аааа", "ааааа"))
    assert refusal(game.move, NONSENSE).code == "word_not_playable"
    game.arrange(board=("ааааа", "ааааа", "балда", ".аааа", "аааа."), used_words=tuple(WORDS.split()))
    assert refusal(game.move, NONSENSE).code == "word_not_playable"


def test_a_withdrawn_play_is_an_idle_turn_and_its_refusal_is_not():
    game = at_a_table()
    for _ in range(2):
        game.move(NONSENSE)
        game.move(PASS)
        game.move(PASS)
    game.move(PASS)
    game.move(NONSENSE)
    assert game.game.status == "active"
    assert game.move(PASS).standing.result.reason == "stalled"
