"""What a slot's words score, and which of their tiles are stars."""

from slovesa_game.rules.board import EMPTY, Tile
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import PREMIUM_OF
from slovesa_game.search.erudit.slots import Slot


class Scale:
    """A slot, weighed once: any word in it scores `base`, plus each new letter's value times its weight."""

    def __init__(self, variant: Erudit, slot: Slot, bonus: int) -> None:
        line, start = slot.line, slot.start
        points, multiplier, base = 0, 1, bonus
        cells = []
        for place in range(start, slot.end):
            if line.letters[place] == EMPTY:
                letter_times, word_times, _ = PREMIUM_OF[line.premiums[place]]
                multiplier *= word_times
                across = 0
                if crossing := line.crossings.get(place):
                    across = word_times * crossing.multiplier
                    base += crossing.points * across - crossing.scored
                cells.append((place - start, letter_times, across))
            elif run := line.runs.get(place):
                points += run.points
                multiplier *= run.multiplier
                base -= run.scored
        self.slot = slot
        self.variant = variant
        self.base = base + points * multiplier
        self.weights = sorted(
            [(times * (multiplier + across), offset) for offset, times, across in cells], reverse=True
        )

    def score(self, word: str, rack: str) -> int:
        values, score = self.variant.tile_values, self.base
        if self.variant.star_scores:
            for weight, offset in self.weights:
                score += weight * values[word[offset]]
            return score
        for weight, offset in self.weights:
            if (letter := word[offset]) in rack:
                rack = rack.replace(letter, "", 1)
                score += weight * values[letter]
        return score

    def tiles(self, word: str, rack: str) -> tuple[Tile, ...]:
        """Real letters go to the cells that weigh most, and stars to the rest."""
        tiles = []
        for _, offset in self.weights:
            letter = word[offset]
            tiles.append(Tile(*self.slot.line.cell(self.slot.start + offset), letter, letter not in rack))
            rack = rack.replace(letter, "", 1)
        return tuple(sorted(tiles))
