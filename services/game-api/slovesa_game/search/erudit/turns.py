"""Whole turns: several lines in one play, and stars bought back."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from operator import attrgetter

from slovesa_game.rules.erudit.box import RACK_SIZE
from slovesa_game.search.erudit.buy_back import starting_drafts
from slovesa_game.search.erudit.plays import Draft, PlayFinder, ScoredWord
from slovesa_game.search.erudit.shortlist import Shortlist

# For each number of tiles added to a draft, its best continuations are kept: this many times the width.
_CONTINUATIONS = 3


def drafts(finder: PlayFinder, width: int) -> Iterator[Draft]:
    """Good turns, each legal as it stands, by a beam search that lays one line after another.

    Drafts are compared only with those of as many tiles, or a short word would never be continued. For each
    number of tiles, the `width` that score most get another line.
    """
    by_size: list[dict[object, Draft]] = [{} for _ in range(RACK_SIZE + 1)]
    beam = starting_drafts(finder.variant, finder.position)
    for size in range(1, 2 if finder.variant.one_line else RACK_SIZE + 1):
        for draft in beam:
            for longer in _continuations(draft, finder, width * _CONTINUATIONS):
                # The same letters on the same cells are one draft, whichever line was laid first.
                placed = tuple(tile[:3] for tile in longer.tiles)
                if placed not in by_size[len(placed)] or by_size[len(placed)][placed].score < longer.score:
                    by_size[len(placed)][placed] = longer
                    yield longer
        beam = nlargest(width, by_size[size].values(), key=attrgetter("score"))


def _continuations(draft: Draft, finder: PlayFinder, most: int) -> Iterator[Draft]:
    if not draft.rack:
        return
    by_gaps = defaultdict[int, Shortlist[ScoredWord]](lambda: Shortlist(most))
    for scorer in finder.scorers(draft):
        finder.add_plays(scorer, draft, by_gaps[scorer.slot.gaps])
    for best in by_gaps.values():
        for found in best.best():
            finder.budget.spend(20)
            yield found.added_to(draft)
