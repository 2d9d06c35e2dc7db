"""What a slot's words score, and which of their tiles are stars."""

from typing import NamedTuple, Self

from slovesa_game.rules.board import EMPTY, Tile
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import PREMIUM_OF
from slovesa_game.search.erudit.slots import Slot


class Rack(NamedTuple):
    tiles: str
    # The most that each tile can be worth, highest first.
    values: list[int]

    @classmethod
    def valued(cls, tiles: str, variant: Erudit) -> Self:
        star = max(variant.tile_values.values()) if variant.star_scores else 0
        return cls(tiles, sorted((variant.tile_values.get(tile, star) for tile in tiles), reverse=True))


class SlotScorer:
    """A slot, prepared once: any word in it scores a base, plus each new letter's value times its weight.

    This only ranks plays. The score that a player is shown comes from the rules.
    """

    def __init__(self, variant: Erudit, slot: Slot, rack: Rack, bonus: int) -> None:
        line, start = slot.line, slot.start
        points, multiplier, base = 0, 1, bonus
        gaps = []
        for place in range(start, slot.end):
            if line.letters[place] == EMPTY:
                letter_times, word_times, _ = PREMIUM_OF[line.premiums[place]]
                multiplier *= word_times
                across = 0
                if crossing := line.crossings.get(place):
                    across = word_times * crossing.multiplier
                    base += crossing.points * across - crossing.scored
                gaps.append((place - start, letter_times, across))
            elif run := line.runs.get(place):
                points += run.points
                multiplier *= run.multiplier
                base -= run.scored
        self.slot = slot
        self._variant = variant
        self._rack = rack.tiles
        self._base = base + points * multiplier
        # Heaviest first, for real letters go to the cells that weigh most, and stars to the rest.
        self._weights = [(times * (multiplier + across), place) for place, times, across in gaps]
        self._weights.sort(reverse=True)
        # No word here can score more.
        self.ceiling = self._base
        for (weight, _), value in zip(self._weights, rack.values, strict=False):
            self.ceiling += weight * value

    def score(self, word: str) -> int:
        values, score, rack = self._variant.tile_values, self._base, self._rack
        if self._variant.star_scores:
            for weight, place in self._weights:
                score += weight * values[word[place]]
            return score
        for weight, place in self._weights:
            if (letter := word[place]) in rack:
                rack = rack.replace(letter, "", 1)
                score += weight * values[letter]
        return score

    def tiles(self, word: str) -> tuple[Tile, ...]:
        tiles, rack = [], self._rack
        for _, place in self._weights:
            letter = word[place]
            tiles.append(Tile(*self.slot.line.cell(self.slot.start + place), letter, letter not in rack))
            rack = rack.replace(letter, "", 1)
        return tuple(sorted(tiles))
