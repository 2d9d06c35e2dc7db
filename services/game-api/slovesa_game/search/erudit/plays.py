"""The one-line plays of a position, from its start or from the middle of a turn."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from slovesa_game.rules.board import EMPTY, Cell, Tile, letters_on, with_tiles
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import RACK_SIZE, STAR
from slovesa_game.rules.erudit.racks import minus
from slovesa_game.rules.moves import Position
from slovesa_game.search.erudit.index import index_by_length
from slovesa_game.search.erudit.lines import LineReader
from slovesa_game.search.erudit.scoring import Rack, SlotScorer
from slovesa_game.search.erudit.shortlist import Shortlist
from slovesa_game.search.erudit.slots import Fitter, Slot
from slovesa_game.search.words import GameWords


class Draft(NamedTuple):
    """A turn as far as it has got. `rack` is what is left, with the stars that `swaps` have bought."""

    rack: str
    swaps: tuple[Cell, ...] = ()
    tiles: tuple[Tile, ...] = ()
    words: tuple[str, ...] = ()
    score: int = 0


class ScoredWord(NamedTuple):
    """A word in a slot. Its tiles are worked out only if it is wanted."""

    score: int
    word: str
    scorer: SlotScorer

    def added_to(self, draft: Draft) -> Draft:
        tiles = self.scorer.tiles(self.word)
        return Draft(
            minus(draft.rack, "".join(STAR if tile.star else tile.letter for tile in tiles)),
            draft.swaps,
            tuple(sorted(draft.tiles + tiles)),
            (*draft.words, *self.scorer.slot.words_made(self.word)),
            draft.score + self.score,
        )


class Finder:
    """The board is read as lines, the rack is fitted to their slots, and each slot is weighed as a whole."""

    def __init__(self, variant: Erudit, words: GameWords, position: Position, budget: Budget) -> None:
        self.variant = variant
        self.position = position
        self.budget = budget
        self._indexes = words.indexes(index_by_length, budget.give_way)
        self._forbidden = words.banned if variant.repeats else words.banned.union(position.used_words)
        self._reader = LineReader(variant, self._completions, budget)

    def scorers(self, draft: Draft) -> list[SlotScorer]:
        """Each slot that the rest of the rack can fill, weighed. Those that may score most are first."""
        rack, scorers = Rack.valued(draft.rack, self.variant), []
        for slot in self._slots(draft):
            self.budget.spend(3 + slot.gaps // 2)
            bonus = self.variant.bonus if len(draft.tiles) + slot.gaps == RACK_SIZE else 0
            scorers.append(SlotScorer(self.variant, slot, rack, bonus))
        return sorted(scorers, key=attrgetter("ceiling"), reverse=True)

    def words(self, slot: Slot, draft: Draft) -> Iterator[str]:
        """Those of the slot's words that the game allows."""
        repeats = self.variant.repeats
        steps = slot.bitset.weight + (0 if repeats else 3)
        for word in slot.bitset.spell(slot.bits):
            self.budget.spend(steps)
            if word in self._forbidden:
                continue
            if repeats or _all_differ([*draft.words, *slot.words_made(word)]):
                yield word

    def count(self, slot: Slot, draft: Draft) -> int:
        if self._forbidden or not self.variant.repeats:
            return sum(1 for _ in self.words(slot, draft))
        return slot.bits.bit_count()

    def offer(self, scorer: SlotScorer, draft: Draft, best: Shortlist[ScoredWord]) -> None:
        """Put up the slot's plays for a shortlist. Most slots are ruled out with no word spelled."""
        if scorer.ceiling < best.floor:
            return
        line, start = scorer.slot.line, scorer.slot.start
        for word in self.words(scorer.slot, draft):
            if (score := scorer.score(word)) >= best.floor:
                self.budget.spend(2)
                best.offer(score, (word, line.down, line.number, start), ScoredWord(score, word, scorer))

    def _slots(self, draft: Draft) -> Iterator[Slot]:
        board = with_tiles(self.position.board, draft.tiles)
        stars = {*self.position.stars, *(tile.cell for tile in draft.tiles if tile.star)} - {*draft.swaps}
        worthless = () if self.variant.star_scores else sorted(stars)
        lines = self._reader.lines(board, worthless, [tile.cell for tile in draft.tiles])
        centre = None if letters_on(board) else len(board) // 2
        for index in self._indexes:
            fitter = Fitter(index, draft.rack, self.budget)
            for line in lines:
                if anchors := [centre] if line.number == centre else sorted([*line.runs, *line.crossings]):
                    yield from fitter.slots(line, anchors)

    def _completions(self, before: str, after: str) -> str:
        """The letters that make a word between these two."""
        pattern, place, letters = before + EMPTY + after, len(before), ""
        for index in self._indexes:
            if bitset := index.get(len(pattern)):
                for word in bitset.matching(pattern):
                    if word not in self._forbidden:
                        letters += word[place]
        return letters


def _all_differ(words: list[str]) -> bool:
    return len(set(words)) == len(words)
