"""What holds in every game, tried on seeded games that use every kind of turn."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from slovesa_game.rules import lifecycle, records
from slovesa_game.rules.balda import Balda
from slovesa_game.rules.board import letter_at, letters_on
from slovesa_game.rules.erudit import Erudit, box
from tests.support.local_game import LocalGame, gibberish, world

SEEDS = range(24)


@cache
def played(seed):
    """A finished game, and how it stood at each version."""
    random = Random(seed)

    def coin():
        return random.random() < 0.6

    if seed % 2:
        variant = Erudit(
            target_score=random.choice([0, 200]), one_line=not coin(), repeats=coin(), star_scores=coin()
        )
    else:
        checking = "on_refusal" if coin() else "instant"
        variant = Balda(3, 5, start_col=2, diagonals=coin(), checking=checking, allow_uneven=True)
    table = LocalGame(variant, gibberish(), random.randint(2, 8), None, seed, turn_seconds=60)
    games = [table.game]
    return table.play_at_random(lambda: games.append(table.game)), games


@pytest.mark.parametrize("seed", SEEDS)
def test_every_game_ends_and_is_won_by_the_best_of_those_who_stayed(seed):
    game = played(seed)[0].game
    stayed = {seat: player.score for seat, player in enumerate(game.players) if not player.resigned}
    assert game.result.winners == tuple(seat for seat in stayed if stayed[seat] == max(stayed.values()))


@pytest.mark.parametrize("seed", SEEDS[1::2])
def test_all_131_tiles_are_always_accounted_for(seed):
    for game in played(seed)[1]:
        tiles = Counter(letters_on(game.board) + game.bag + "".join(player.rack for player in game.players))
        tiles.subtract(letter_at(game.board, cell) for cell in game.stars)
        tiles["*"] += len(game.stars)
        assert tiles == box.TILE_COUNTS


@pytest.mark.parametrize("seed", SEEDS[1::2])
def test_the_order_of_tiles_never_matters(seed):
    table, games = played(seed)
    for before, after, entry in zip(games, games[1:], table.entries[1:], strict=False):
        if tiles := entry.move.tiles:
            shuffled = entry.move._replace(tiles=tuple(Random(seed).sample(tiles, len(tiles))))
            change = lifecycle.make_move(before, before.turn, shuffled, table.world)
            assert (change.game, change.entry.event) == (after, entry.event)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("claims", [True, False])
def test_every_finished_game_has_a_record_that_the_referee_passes(seed, claims):
    table, _ = played(seed)
    record = records.write_down(table.game, table.entries)
    if not claims:
        record = record._replace(moves=tuple(each._replace(score=None, rack=None) for each in record.moves))
    game, violation, _ = records.replay(record, world(table.words, table.variant, seed=None))
    assert violation is None
    assert (game.board, game.result, [p.score for p in game.players]) == (
        table.game.board,
        table.game.result,
        table.scores,
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_events_tell_the_position_that_each_player_saw(seed):
    table, games = played(seed)
    for entry, position in records.turns_taken(table.game, table.entries):
        assert position == games[entry.event.version - 2].position(entry.event.seat)


def test_these_games_hold_every_kind_of_turn_and_ending():
    events = [entry.event for seed in SEEDS for entry in played(seed)[0].entries]
    assert {event.type for event in events} == {"created", "play", "exchange", "pass", "timeout", "resign"}
    assert any(event.effect.swaps for event in events)
    assert any(event.effect.withdrawn for event in events)
    assert {played(seed)[0].game.result.reason for seed in SEEDS} >= {
        "target_reached",
        "out_of_tiles",
        "board_full",
    }
