"""Whose turn is next, and when a game is over."""

from dataclasses import replace

from slovesa_game.rules.game import FINISHED, Game, Result

IDLE_TURNS_TO_STALL = 3


def count_idle(game: Game, seat: int) -> Game:
    return replace(game, idle_turns=tuple(n + (each == seat) for each, n in enumerate(game.idle_turns)))


def move_on(game: Game, seat: int, now: int) -> Game:
    """End this seat's turn."""
    order = sorted(game.remaining, key=lambda each: _place_in_round(game, each))
    still_to_move = [each for each in order if _place_in_round(game, each) > _place_in_round(game, seat)]
    if still_to_move:
        return hand_to(game, still_to_move[0], now)
    if game.last_round and len(order) > 1:
        return _finish(game, game.last_round)
    return hand_to(game, order[0], now)


def hand_to(game: Game, seat: int, now: int) -> Game:
    """Begin this seat's turn, unless the game is over."""
    seconds = None if game.players[seat].bot else game.turn_seconds
    return end_if_over(replace(game, turn=seat, deadline=seconds and now + seconds * 1000))


def end_if_over(game: Game) -> Game:
    remaining = game.remaining
    if len(remaining) == 1:
        return _finish(game, "last_player")
    if game.dead_end:
        return _finish(game, game.dead_end)
    if all(game.idle_turns[seat] >= IDLE_TURNS_TO_STALL for seat in remaining):
        return _finish(game, "stalled")
    return game


def _place_in_round(game: Game, seat: int) -> int:
    return (seat - (game.first_seat or 0)) % len(game.players)


def _finish(game: Game, reason: str) -> Game:
    best = max(game.players[seat].score for seat in game.remaining)
    winners = tuple(seat for seat in game.remaining if game.players[seat].score == best)
    return replace(game, status=FINISHED, turn=None, deadline=None, result=Result(reason, winners))
