"""Records with a bag. The draws here are followed by a dealer of the test's own, written from the manual."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from slovesa_game.rules import deals, lifecycle
from slovesa_game.rules.erudit import Erudit, box
from slovesa_game.rules.game import Conditions, Player, Ruleset
from slovesa_game.rules.moves import Move
from slovesa_game.rules.records import Record, RecordedMove, replay
from slovesa_game.rules.violations import Impossible
from tests.support.local_game import PASS, RESIGN, across, gibberish, world

SEEDS = range(16)
RULES = Ruleset(Erudit(target_score=0))


def judge(record):
    return replay(record, world(gibberish(), RULES.variant))


def in_order(tiles):
    return "".join(sorted(tiles, key=lambda tile: (tile == "*", tile)))


class Dealer:
    def __init__(self, bag, seats):
        self.racks = [list(bag[7 * seat : 7 * seat + 7]) for seat in range(seats)]
        self.bag = list(bag[7 * seats :])

    def follow(self, seat, move, board):
        rack = self.racks[seat]
        if move.type == "resign":
            self.bag += in_order(rack)
            return
        rack += "*" * len(move.swaps)
        paid = [board[row][col] for row, col in move.swaps]
        for tile in (*paid, *("*" if each.star else each.letter for each in move.tiles), *move.letters):
            rack.remove(tile)
        while len(rack) < 7 and self.bag and move.type != "pass":
            rack.append(self.bag.pop(0))
        self.bag += move.letters


@cache
def honest(seed):
    """The record of a whole game."""
    random, seats, here = Random(seed), seed % 8 + 1, world(gibberish(), RULES.variant)
    deal, conditions = deals.deal(RULES, seats, seed, here), Conditions(max_turns=random.choice([None, 9]))
    dealer, players, moves = Dealer(deal.bag, seats), (Player("игрок"),) * seats, []
    game = lifecycle.create(RULES, players, here, deal.first_seat, None, conditions).game
    game = RULES.variant.dealt(game, deal.bag)
    while game.status == "active":
        assert len(moves) < 1000, "the game never ended"
        seat, roll = game.turn, random.random()
        rack = in_order(dealer.racks[seat])
        hints = here.vocabulary.search().hints(game.position(seat)._replace(rack=rack), 30).hints
        move = next((each.move for each in hints if each.move.swaps), hints[0].move if hints else PASS)
        if roll < 0.03:
            seat, move = random.choice(game.remaining), RESIGN
        elif roll < 0.25 and len(dealer.bag) >= 3:
            move = Move("exchange", letters="".join(random.sample(rack, 3)))
        rack = in_order(dealer.racks[seat])
        dealer.follow(seat, move, game.board)
        game, entry = lifecycle.make_move(game, seat, move, here)
        moves.append(RecordedMove(seat, move, entry.event.effect.play.score, rack))
        here = world(gibberish(), RULES.variant)
    return Record(RULES, players, deal.first_seat, tuple(moves), game.result, deal.bag, conditions)


def with_move(record, index, **changes):
    moves = list(record.moves)
    moves[index] = moves[index]._replace(**changes)
    return record._replace(moves=tuple(moves))


def failure(record):
    _, violation, failed_at = judge(record)
    return violation and violation.code, failed_at


@pytest.mark.parametrize("seed", SEEDS)
def test_an_honest_game_passes_with_or_without_its_claims(seed):
    record = honest(seed)
    bare = record._replace(moves=tuple(each._replace(rack=None, score=None) for each in record.moves))
    assert failure(record) == failure(bare) == (None, None)


def test_these_games_hold_exchanges_buy_backs_leavers_and_several_endings():
    moves = [each.move for seed in SEEDS for each in honest(seed).moves]
    assert {move.type for move in moves} == {"play", "exchange", "pass", "resign"}
    assert any(move.swaps for move in moves)
    assert {honest(seed).result.reason for seed in SEEDS} >= {"turn_limit", "out_of_tiles"}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_changed_tile_score_or_turn_fails_at_that_move(seed):
    record, random = honest(seed), Random(seed)
    turns = [index for index, each in enumerate(record.moves) if each.move.type != "resign" and each.rack]
    for index in random.sample(turns, min(len(turns), 3)):
        seat, move, score, rack, *_ = record.moves[index]
        undrawn = random.choice([each for each in "абвгдежзи" if each not in rack])
        assert failure(with_move(record, index, rack=undrawn + rack[1:])) == ("tile_not_in_rack", index)
        assert failure(with_move(record, index, score=score + 1)) == ("score_mismatch", index)
        assert failure(with_move(record, index, seat=seat + 1)) == ("not_your_turn", index)
        if move.tiles:
            tiles = (move.tiles[0]._replace(letter=undrawn, star=False), *move.tiles[1:])
            played = with_move(record, index, move=move._replace(tiles=tiles), rack=None, score=None)
            assert failure(played) == ("tile_not_in_rack", index)


def bag_beginning_with(front):
    return front + "".join((Counter(box.TILE_COUNTS) - Counter(front)).elements())


def test_a_rack_that_its_author_chose_passes_only_without_the_bag():
    moves = (RecordedMove(0, across("ум", 7, 7), rack="аакмру*"),)
    record, here = Record(RULES, (Player("Аня"),), 0, moves), world("ум", RULES.variant)
    assert replay(record, here).violation is None
    assert replay(record._replace(bag=bag_beginning_with("у*аакмр")), here).violation is None
    assert replay(record._replace(bag=bag_beginning_with("о*аакмру")), here).failed_at == 0


@pytest.mark.parametrize("change", [lambda bag: bag[1:], lambda bag: bag + "а", lambda bag: "*" + bag[1:]])
def test_a_bag_must_be_the_whole_set(change):
    with pytest.raises(Impossible):
        judge(Record(RULES, (Player("Аня"),), 0, (), bag=change(bag_beginning_with("а"))))
