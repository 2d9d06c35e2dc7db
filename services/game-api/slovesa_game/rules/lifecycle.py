"""Every change that a game can go through. Each gives the new game and its event."""

from collections.abc import Sequence
from dataclasses import replace

from slovesa_game.rules import turns
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.events import CLOCK, CREATED, JOINED, TIMEOUT, Change, Entry, Event, standing
from slovesa_game.rules.game import ACTIVE, FINISHED, WAITING, Effect, Game, Player, Result, Ruleset, Variant
from slovesa_game.rules.moves import PASS, PLAY, RESIGN, Move, Play, Position
from slovesa_game.rules.violations import Impossible, Violation
from slovesa_game.rules.world import Vocabulary, World, require_playable

MIN_PLAYERS, MAX_PLAYERS = 2, 8
TIMEOUTS_TO_RESIGN = 3
# Joining and leaving again would otherwise grow a waiting game's history without end.
MAX_EVENTS_BEFORE_START = 500
CANCELLED = Result("cancelled", ())

_NOTHING = Effect()


def create(
    rules: Ruleset,
    players: Sequence[Player],
    world: World,
    first_seat: int | None = None,
    turn_seconds: int | None = None,
) -> Change:
    if first_seat is not None and first_seat >= len(players):
        raise Impossible("first_seat", "no_such_seat", players=len(players))
    seated = tuple(each._replace(is_creator=each.bot is None and not each.is_open) for each in players)
    game = rules.variant.set_up(rules, seated, world)
    game = replace(game, first_seat=first_seat, turn_seconds=turn_seconds, idle_turns=(0,) * len(players))
    game, effect = _start_if_full(game, world)
    return _change(game, world, CREATED, None, effect)


def open_seat(game: Game) -> int:
    """The seat that a joiner gets: the lowest open one."""
    seat = next((seat for seat, player in enumerate(game.players) if player.is_open), None)
    if seat is None or game.version >= MAX_EVENTS_BEFORE_START:
        raise Violation("game_full")
    if game.status != WAITING:
        raise Violation("game_not_active")
    return seat


def join(game: Game, name: str, world: World) -> Change:
    seat = open_seat(game)
    game, effect = _start_if_full(game.with_player(seat, name=name), world)
    return _change(game, world, JOINED, seat, effect)


def make_move(game: Game, seat: int, move: Move, world: World) -> Change:
    rack = game.players[seat].rack
    if move.type == RESIGN:
        return _change(_resign(game, seat, world), world, RESIGN, seat, _NOTHING, move, rack)
    require_turn(game, seat)
    game, effect = game.variant.take_turn(game.with_player(seat, timeouts_in_a_row=0), seat, move, world)
    if effect.withdrawn:  # the one who refused the word moves again
        game = turns.hand_to(turns.count_idle(game, effect.withdrawn.seat), seat, world.now)
    elif move.type == PLAY:
        game = turns.move_on(replace(game, idle_turns=(0,) * len(game.players)), seat, world.now)
    else:
        game = turns.move_on(turns.count_idle(game, seat), seat, world.now)
    return _change(game, world, move.type, seat, effect, move, rack)


def time_out(game: Game, seat: int, world: World) -> Change:
    """Lose a turn as by a pass, but without questioning the word before it."""
    require_turn(game, seat)
    player = game.players[seat]
    timeouts = player.timeouts_in_a_row + 1
    game = replace(game, unchecked=None).with_player(seat, timeouts_in_a_row=timeouts)
    game, effect = game.variant.take_turn(game, seat, Move(PASS), world)
    if timeouts == TIMEOUTS_TO_RESIGN:
        game = _leave(game, seat, world)
    game = turns.move_on(turns.count_idle(game, seat), seat, world.now)
    return _change(game, world, TIMEOUT, seat, effect, Move(PASS), player.rack)


def restart_clock(game: Game, seat: int, world: World) -> Change:
    require_turn(game, seat)
    return _change(turns.hand_to(game, seat, world.now), world, CLOCK, seat, _NOTHING)


def preview(variant: Variant, position: Position, move: Move, vocabulary: Vocabulary, budget: Budget) -> Play:
    """What a move would score, dictionary and all, whoever's turn it is."""
    play = variant.judge(position, move, budget)
    if play.words:
        require_playable(play, vocabulary)
    return play


def require_playing(game: Game, seat: int) -> None:
    if game.status != ACTIVE:
        raise Violation("game_not_active")
    if game.players[seat].resigned:
        raise Violation("not_your_turn")


def require_turn(game: Game, seat: int) -> None:
    require_playing(game, seat)
    if game.turn != seat:
        raise Violation("not_your_turn")


def _start_if_full(game: Game, world: World) -> tuple[Game, Effect]:
    if any(player.is_open for player in game.players):
        return game, _NOTHING
    first = game.first_seat
    if first is None:
        first = world.chance("lot").randrange(len(game.players))
    game, effect = game.variant.start(replace(game, status=ACTIVE, first_seat=first), world)
    return turns.hand_to(game, first, world.now), effect


def _resign(game: Game, seat: int, world: World) -> Game:
    if game.status == WAITING:
        if not game.players[seat].is_creator:
            return game.with_player(seat, name=None)
        return replace(game.with_player(seat, resigned=True), status=FINISHED, result=CANCELLED)
    require_playing(game, seat)
    game = _leave(game, seat, world)
    return turns.move_on(game, seat, world.now) if game.turn == seat else turns.end_if_over(game)


def _leave(game: Game, seat: int, world: World) -> Game:
    bag = world.shuffle(game.bag + game.players[seat].rack)
    return replace(game, bag=bag).with_player(seat, resigned=True, rack="")


def _change(
    game: Game,
    world: World,
    what: str,
    seat: int | None,
    effect: Effect,
    move: Move | None = None,
    rack: str = "",
) -> Change:
    expires_at = None if world.retention is None else world.now + world.retention
    game = replace(game, version=game.version + 1, expires_at=expires_at)
    return Change(game, Entry(Event(game.version, world.now, what, seat, effect, standing(game)), move, rack))
