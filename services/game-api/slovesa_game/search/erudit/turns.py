"""Whole turns: several lines in one play, and stars bought back."""

from collections import defaultdict
from collections.abc import Iterator

from slovesa_game.rules.erudit.box import RACK_SIZE, STAR
from slovesa_game.search.erudit.buy_back import with_stars_bought
from slovesa_game.search.erudit.plays import Draft, Find, Finder
from slovesa_game.search.erudit.shortlist import Shortlist

# Of a draft's continuations with a given number of tiles, this many go on for each unit of width.
_CONTINUATIONS = 3
# What the tiles left on the rack may yet add in this turn: so much for a star, and so much for a point.
_STAR_PROMISE, _POINT_PROMISE = 12, 0.5


def drafts(finder: Finder, width: int) -> Iterator[Draft]:
    """Good turns, each legal as it stands, by a beam search that lays one line after another.

    Drafts compete only with those that have put down as many tiles, or short words would never be followed up.
    Of each size, the `width` most promising get another line.
    """
    by_size: list[dict[object, Draft]] = [{} for _ in range(RACK_SIZE + 1)]
    by_size[0][()] = with_stars_bought(finder.variant, finder.position)
    for rivals in by_size[: 1 if finder.variant.one_line else RACK_SIZE]:
        for draft in sorted(rivals.values(), key=lambda each: -_promise(each, finder))[:width]:
            for longer in _continuations(draft, finder, width * _CONTINUATIONS):
                # The same letters on the same cells are one draft, whichever line was laid first.
                placed = tuple(tile[:3] for tile in longer.tiles)
                if by_size[len(placed)].setdefault(placed, longer) is longer:
                    yield longer


def _continuations(draft: Draft, finder: Finder, most: int) -> Iterator[Draft]:
    if not draft.rack:
        return
    by_gaps = defaultdict[int, Shortlist[Find]](lambda: Shortlist(most))
    for scale in finder.scales(draft):
        finder.offer(scale, draft, by_gaps[scale.slot.gaps])
    for best in by_gaps.values():
        for find in best.best():
            finder.budget.spend(20)
            yield find.added_to(draft)


def _promise(draft: Draft, finder: Finder) -> float:
    values = finder.variant.tile_values
    return draft.score + sum(
        _STAR_PROMISE if tile == STAR else _POINT_PROMISE * values[tile] for tile in draft.rack
    )
