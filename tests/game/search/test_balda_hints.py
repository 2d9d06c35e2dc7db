import pytest

from slovesa_game.rules.balda import Balda
from slovesa_game.rules.board import Cell, Tile, blank_board
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.moves import Position
from tests.game.search.samples import BALDA_CAT, random_balda, trie_of, words_of
from tests.game.search.simulator import Simulator
from tests.support.plain_walk import balda_plays

ONE_LETTER = Position(("а" * 15,) * 14 + ("а" * 14 + ".",))


def search(words, budget=None, **options):
    return Simulator(Balda(**options), words).search(budget)


def spelled(found):
    return [hint.move.word for hint in found.hints]


def test_hints_are_longest_first_and_then_by_the_alphabet_and_the_cell():
    found = search(words_of("ус ток скот кок сток")).hints(BALDA_CAT, 10)
    assert spelled(found) == ["скот"] * 2 + ["сток"] * 2 + ["кок"] * 2 + ["ток"] * 4
    assert (found.total, found.complete) == (10, True)
    assert found.hints[0].move.tiles == (Tile(0, 0, "с"),)
    assert found.hints[0].move.path == (Cell(0, 0), Cell(1, 0), Cell(1, 1), Cell(1, 2))


def test_the_total_counts_past_the_limit():
    found = search(words_of("скот сток")).hints(BALDA_CAT, 1)
    assert (len(found.hints), found.total) == (1, 4)


def test_a_word_may_turn_corners_only_in_the_royal_game():
    assert search(words_of("кит")).hints(BALDA_CAT, 10).total == 0
    assert search(words_of("кит"), diagonals=True).hints(BALDA_CAT, 10).total == 2


def test_a_path_uses_no_cell_twice():
    assert not search(words_of("коко кокос")).has_play(BALDA_CAT._replace(board=("...", "ко.", "...")))


def test_used_banned_and_short_words_are_left_out_and_extra_ones_put_in():
    words = words_of("скот сток кок", extra="коты", banned="сток")
    found = search(words, min_word_length=4).hints(BALDA_CAT._replace(used_words=("скот",)), 10)
    assert spelled(found) == ["коты"] * 2


@pytest.mark.parametrize("board", [blank_board(15, 15), ("кот",) * 3])
def test_an_empty_or_a_full_board_has_no_play(board):
    assert search(words_of("кот ад")).hints(Position(board), 10) == ((), 0, True)
    assert not search(words_of("кот ад")).has_play(Position(board))


def test_a_board_of_endless_paths_runs_out_of_steps_with_what_was_found():
    words = words_of("да " + "а" * 63 + "б")
    board = ("." + "а" * 14, *ONE_LETTER.board[1:])
    found = search(words, Budget(20_000), diagonals=True).hints(Position(board), 10)
    assert not found.complete
    assert set(spelled(found)) == {"да"}


def test_out_of_steps_a_play_is_taken_to_be_left():
    assert search(words_of("а" * 62 + "бб"), Budget(20_000)).has_play(ONE_LETTER)


def test_asking_for_a_play_stops_at_the_first():
    asking, listing = Budget(), Budget()
    words, position = words_of("ад да"), Position(("а." * 7,) * 15)
    assert search(words, asking).has_play(position)
    search(words, listing).hints(position, 1)
    assert Budget().left - asking.left < (Budget().left - listing.left) / 20


@pytest.mark.parametrize("seed", range(80))
def test_hints_are_the_plain_walks_plays_and_the_rules_accept_each(seed):
    simulator, position = random_balda(seed)
    expected = balda_plays(simulator.variant, trie_of(simulator.words), position)
    found = simulator.search().hints(position, len(expected) + 1)
    assert (found.total, found.complete) == (len(expected), True)
    assert sorted((*hint.move.tiles[0][:3], hint.move.word) for hint in found.hints) == sorted(expected)
    assert all(simulator.preview(position, hint.move) == hint.play for hint in found.hints[:200])
    assert spelled(found) == sorted(spelled(found), key=lambda word: (-len(word), word))
    assert simulator.search().hints(position, 7).hints == found.hints[:7]
    assert simulator.has_play(position) == bool(expected)
