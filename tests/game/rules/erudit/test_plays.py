from itertools import permutations

import pytest

from slovesa_game.rules import lifecycle
from slovesa_game.rules.board import Tile
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.erudit import Erudit, box
from slovesa_game.rules.moves import Move, Position
from tests.support.local_game import Words, cells, drawn, refusal

WORDS = "кот шут код ум ус скот ток кол лом ком колобок молоко ад да од фа ар мак кто околоток он"


def judge(picture, top_left, rack=None, swaps=(), used_words=(), tiles=None, **options):
    board, stars, drawn_tiles = drawn(picture, top_left, (15, 15))
    variant, move = Erudit(**options), Move("play", tiles or drawn_tiles, cells(*swaps))
    position = Position(board, stars, rack, None, used_words)
    return lifecycle.preview(variant, position, move, Words(WORDS, variant), Budget())


def scores(play):
    return {word.word: word.score for word in play.words}


def test_the_box_holds_131_tiles_and_a_symmetric_board():
    assert sum(box.TILE_COUNTS.values()) == 131
    assert sum(box.TILE_COUNTS[letter] * value for letter, value in box.TILE_VALUES.items()) == 315
    assert box.PREMIUMS == box.PREMIUMS[::-1] == tuple(map("".join, zip(*box.PREMIUMS, strict=True)))
    assert ["".join(box.PREMIUMS).count(symbol) for symbol in "dtDT"] == [24, 8, 16, 8]


def test_the_centre_is_plain():
    assert scores(judge("У М", (7, 7))) == {"ум": 5}


def test_one_play_may_make_words_in_different_lines():
    picture = """
        . . Ш
        . . У
        к о т
        О . .
        Д . .
    """
    assert scores(judge(picture, (5, 6))) == {"шут": 18, "код": 6}
    assert refusal(judge, picture, (5, 6), one_line=True).code == "not_one_line"


def test_a_premium_under_a_new_tile_counts_in_both_its_words():
    picture = """
        . . У
        к О М
    """
    assert scores(judge(picture, (5, 2))) == {"ком": 5, "ум": 5}
    assert scores(judge(picture, (3, 2))) == {"ком": 10, "ум": 10}


def test_a_premium_that_is_already_covered_counts_no_more():
    assert scores(judge("С к о т", (0, 6))) == {"скот": 7}


def test_letter_premiums_come_before_word_premiums():
    assert scores(judge("С к о Т", (0, 0))) == {"скот": (2 + 2 + 1 + 2 * 2) * 3}


def test_two_word_premiums_multiply():
    assert scores(judge("О к о л о т о К", (0, 0))) == {"околоток": 12 * 9}


def test_old_tiles_fill_a_gap():
    violation = refusal(judge, "С к о т Ы", (7, 5), one_line=True)
    assert (violation.code, [each.word for each in violation.words]) == ("word_not_playable", ["скоты"])


def test_every_word_of_a_play_must_be_playable():
    picture = """
        к о т
        . Н А
    """
    violation = refusal(judge, picture, (7, 6))
    assert [each.word for each in violation.words] == ["та", "на"]
    assert violation.cells == cells((7, 8), (8, 7), (8, 8))


def test_a_new_tile_may_be_joined_through_other_new_tiles():
    picture = """
        к о т
        О . .
        Л О М
    """
    assert set(scores(judge(picture, (7, 6)))) == {"кол", "лом"}


def test_the_order_of_tiles_does_not_matter():
    picture = "к о т \n О . . \n Л О М"
    tiles = drawn(picture, (7, 6), (15, 15))[2]
    assert len({judge(picture, (7, 6), tiles=order) for order in permutations(tiles)}) == 1


def test_seven_tiles_earn_the_bonus_after_the_premiums():
    play = judge("К О Л О Б О К", (7, 1), rack="бкклооо")
    assert (play.bonus, play.score) == (15, 14 + 15)
    assert judge("К О Л О Б О К", (7, 1), bonus=50).bonus == 50


def test_six_tiles_earn_no_bonus():
    assert judge("М О Л О К О", (7, 4), rack="аклмооо").bonus == 0


def test_emptying_a_short_rack_earns_no_bonus():
    assert judge("У М", (7, 7), rack="му").bonus == 0


def test_a_star_scores_as_its_letter_now_and_later():
    assert judge("Ш* У Т", (7, 7), rack="ту*").score == 15
    assert judge("ш* у Т", (7, 7)).score == 15


def test_a_star_can_be_made_worthless():
    assert judge("Ш* У Т", (7, 7), star_scores=False).score == 5
    assert judge("ш* у Т", (7, 7), star_scores=False).score == 5


BUY_BACK = """
    ш* у т
    .  С* .
"""


def test_a_star_is_bought_back_with_its_letter_and_played_at_once():
    assert scores(judge(BUY_BACK, (7, 6), rack="ш", swaps=[(7, 6)])) == {"ус": 5}


def test_a_letter_that_replaces_a_worthless_star_has_its_value():
    assert judge("ш* у Т*", (7, 7), rack="ш", swaps=[(7, 7)], star_scores=False).score == 13


def test_a_rack_emptied_with_a_buy_back_earns_the_bonus():
    assert judge("О К О Л О т* О К*", (7, 1), rack="клоооот", swaps=[(7, 6)]).bonus == 15


@pytest.mark.parametrize(
    ("code", "picture", "top_left", "options"),
    [
        ("move_not_allowed", BUY_BACK, (7, 6), {"swaps": [(7, 6)], "buy_back": False}),
        ("off_board", "У М", (7, 14), {}),
        ("off_board", "У М", (-1, 7), {}),
        ("off_board", BUY_BACK, (7, 6), {"swaps": [(15, 0)]}),
        ("duplicate_cell", ".", (0, 0), {"tiles": (Tile(7, 7, "у"), Tile(7, 7, "м"))}),
        ("duplicate_cell", BUY_BACK, (7, 6), {"swaps": [(7, 6), (7, 6)]}),
        ("cell_occupied", "у м", (7, 7), {"tiles": (Tile(7, 7, "у"),)}),
        ("no_star_there", BUY_BACK, (7, 6), {"swaps": [(7, 7)]}),
        ("tile_not_in_rack", BUY_BACK, (7, 6), {"swaps": [(7, 6)], "rack": "с*"}),
        ("tile_not_in_rack", "У М*", (7, 7), {"rack": "му"}),
        ("tile_not_in_rack", "У М", (7, 7), {"rack": "у*"}),
        ("tile_not_in_rack", "О К О Л О Т О К", (7, 7), {}),
        ("tile_not_in_rack", "ш Ш", (7, 7), {}),
        ("star_not_played", "ш* у Т", (7, 7), {"swaps": [(7, 7)], "rack": "тш"}),
        ("center_not_covered", "У М", (0, 0), {}),
        ("not_connected", "У М . У С", (7, 7), {}),
        ("not_connected", "к о т . У М", (7, 6), {}),
        ("not_connected", "к о т . . \n . . . У М", (7, 6), {}),
        ("not_one_line", "У м . У с", (7, 6), {"one_line": True}),
        ("word_too_short", "У", (7, 7), {}),
        ("word_repeated", "У м", (7, 7), {"repeats": False, "used_words": ("ум",)}),
        ("word_repeated", "У м . У м", (7, 6), {"repeats": False}),
        ("word_not_playable", "М У", (7, 7), {}),
    ],
)
def test_each_violation_is_named(code, picture, top_left, options):
    assert refusal(judge, picture, top_left, **options).code == code


def test_the_first_violation_in_the_contract_is_the_one_given():
    assert refusal(judge, "Ъ . Ъ", (0, 13), rack="а").code == "off_board"
    assert refusal(judge, "Ъ . Ъ", (0, 0), rack="а").code == "tile_not_in_rack"
    assert refusal(judge, "Ъ . Ъ", (0, 0), rack="ъъ").code == "center_not_covered"
    assert refusal(judge, "Ъ . Ъ", (7, 7), rack="ъъ", one_line=True).code == "not_connected"


def test_a_word_may_occur_again_by_default():
    assert judge("У м", (7, 7), used_words=("ум",)).score == 5


def test_with_no_rack_a_star_on_the_board_leaves_its_letter_in_the_set():
    assert refusal(judge, "ш* Ш", (7, 7)).code == "word_not_playable"


def test_with_other_options_it_scores_scrabble():
    premiums = [*box.PREMIUMS]
    premiums[7] = "T..d...D...d..T"
    scrabble = {
        "premiums": tuple(premiums),
        "tile_values": box.TILE_VALUES | {"к": 2, "о": 1, "л": 2, "б": 3},
        "bonus": 50,
        "one_line": True,
        "star_scores": False,
    }
    assert judge("К О Л О Б* О К", (7, 1), **scrabble).score == (2 + 1 + 2 * 2 + 1 + 0 + 1 + 2) * 2 + 50
