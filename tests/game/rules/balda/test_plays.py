import pytest

from slovesa_game.rules import lifecycle
from slovesa_game.rules.balda import Balda
from slovesa_game.rules.board import Tile
from slovesa_game.rules.budget import Budget, OutOfSteps
from slovesa_game.rules.moves import Move, Position
from slovesa_game.rules.violations import Impossible
from tests.support.local_game import Words, cells, drawn, refusal

WORDS = "балда баба балл лад ад дар бар фалда"

ABOVE_THE_FIRST_A = """
    . Б . . .
    б а л д а
    . . . . .
"""
ABOVE_THE_L = """
    . . Л . .
    б а л д а
    . . . . .
"""


def judge(picture, word, path=(), move=None, **options):
    board, _, tiles = drawn(picture)
    variant, move = Balda(**options), move or Move("play", tiles, word=word, path=cells(*path))
    position = Position(board, used_words=("балда",))
    return lifecycle.preview(variant, position, move, Words(WORDS, variant), Budget())


def test_a_word_may_turn_and_each_letter_is_a_point():
    path = [(1, 0), (1, 1), (1, 2), (0, 2)]
    play = judge(ABOVE_THE_L, "балл", path)
    assert (play.score, play.words[0].cells) == (4, cells(*path))
    assert judge(ABOVE_THE_L, "балл") == play


def test_a_path_is_found_through_a_new_letter_in_the_middle():
    assert judge("б . л \n . . а \n д А р", "дар").words[0].cells == cells((2, 0), (2, 1), (2, 2))


def test_the_start_word_is_not_scored_again():
    assert refusal(judge, ABOVE_THE_FIRST_A, "балда").code == "word_repeated"


def test_a_path_uses_no_cell_twice():
    assert refusal(judge, ABOVE_THE_FIRST_A, "баба").code == "no_path"
    assert refusal(judge, ABOVE_THE_FIRST_A, "баба", [(0, 1), (1, 1), (1, 0), (1, 1)]).code == "broken_path"


def test_a_path_does_not_wrap_round_the_edge():
    picture = """
        . . . . .
        б а л д а
        Р . . . .
    """
    assert refusal(judge, picture, "дар", [(1, 3), (1, 4), (2, 0)]).code == "broken_path"
    assert refusal(judge, picture, "дар").code == "no_path"


def test_corners_count_only_in_the_royal_game():
    picture = """
        Р . . . .
        б а л д а
        . . . . .
    """
    path = [(1, 0), (1, 1), (0, 0)]
    assert judge(picture, "бар", diagonals=True) == judge(picture, "бар", path, diagonals=True)
    assert refusal(judge, picture, "бар").code == "no_path"
    assert refusal(judge, picture, "бар", path).code == "broken_path"


@pytest.mark.parametrize(
    ("code", "word", "path", "options"),
    [
        ("off_board", "балл", [(1, 0), (1, -1)], {}),
        ("word_too_short", "л", [], {}),
        ("word_too_short", "балл", [], {"min_word_length": 5}),
        ("broken_path", "лл", [(0, 2), (0, 3)], {}),
        ("path_mismatch", "балл", [(1, 1), (1, 2), (0, 2)], {}),
        ("letter_not_used", "бал", [(1, 0), (1, 1), (1, 2)], {}),
        ("no_path", "бал", [], {}),
        ("word_not_playable", "алл", [], {}),
    ],
)
def test_each_violation_is_named(code, word, path, options):
    assert refusal(judge, ABOVE_THE_L, word, path, **options).code == code


@pytest.mark.parametrize(
    ("code", "move"),
    [
        ("move_not_allowed", Move("exchange", letters="а")),
        ("move_not_allowed", Move("play", (Tile(0, 2, "л", True),), word="балл")),
        ("off_board", Move("play", (Tile(3, 0, "л"),), word="балл")),
        ("cell_occupied", Move("play", (Tile(1, 0, "ф"),), word="фалда")),
    ],
)
def test_the_letter_needs_an_empty_cell_and_nothing_of_erudit(code, move):
    assert refusal(judge, ABOVE_THE_L, "", move=move).code == code


def test_a_play_is_one_letter_and_a_word():
    with pytest.raises(Impossible, match="tiles"):
        judge("Л Л . \n б а л \n . . .", "балл")
    with pytest.raises(Impossible, match="word"):
        judge(ABOVE_THE_L, "")


def test_a_hopeless_search_for_a_path_runs_out_of_steps():
    picture = "А " + "а " * 14 + ("\n" + "а " * 15) * 13 + "\n" + "а " * 14 + "б"
    with pytest.raises(OutOfSteps):
        judge(picture, "а" * 25 + "б")
