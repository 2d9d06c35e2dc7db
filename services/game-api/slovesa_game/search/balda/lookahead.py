"""Choosing a play by the reply that it leaves."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from math import inf

from slovesa_game.rules.board import with_tiles
from slovesa_game.rules.budget import OutOfSteps
from slovesa_game.rules.moves import Position
from slovesa_game.search.balda.plays import Find, as_move

# How many of the longest plays are worth a look.
CANDIDATES = 24


def safest(finds: Sequence[Find], position: Position, plays: Callable[[Position], Iterable[Find]]) -> Find:
    """The play that leads its best reply by most. `finds` are longest first; out of steps, the best so far."""
    best, best_lead = finds[0], -inf
    with suppress(OutOfSteps):
        for find in finds:
            move = as_move(find, position.board)
            after = Position(
                with_tiles(position.board, move.tiles), used_words=(*position.used_words, move.word)
            )
            reply = _longest(plays(after), enough=len(move.word) - best_lead)
            if len(move.word) - reply > best_lead:
                best, best_lead = find, len(move.word) - reply
    return best


def _longest(replies: Iterable[Find], enough: float) -> int:
    """It stops at a reply so long that the play before it cannot be the best."""
    longest = 0
    for word, *_ in replies:
        longest = max(longest, len(word))
        if longest >= enough:
            break
    return longest
