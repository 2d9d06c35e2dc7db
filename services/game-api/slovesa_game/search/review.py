"""Each turn of a game beside the best play that could have been made."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from slovesa_game.rules.events import Entry, Event
from slovesa_game.rules.moves import Position
from slovesa_game.search.base import Hint, Search


class ReviewedTurn(NamedTuple):
    event: Event
    best: Hint | None


class Review(NamedTuple):
    turns: list[ReviewedTurn]
    complete: bool


def review(turns: Iterable[tuple[Entry, Position]], search: Search[Any]) -> Review:
    """All the turns share the search's budget. Once it is spent, the rest are shown as they were played."""
    reviewed, complete = [], True
    for entry, position in turns:
        found: tuple[Hint, ...] = ()
        if complete:
            found, _, complete = search.hints(position, 1)
        # The player may have found a play of several lines that the search did not.
        best = max((*found, *_as_hint(entry, search)), key=lambda hint: hint.play.score, default=None)
        reviewed.append(ReviewedTurn(entry.event, best))
    return Review(reviewed, complete)


def _as_hint(entry: Entry, search: Search[Any]) -> list[Hint]:
    """The turn's own play, if the dictionary has its words."""
    play = entry.event.effect.play
    is_playable = play.words and all(search.words.has(each.word) for each in play.words)
    return [Hint(entry.move, play)] if entry.move and is_playable else []
