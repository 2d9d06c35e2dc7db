"""The one-line plays of a position, from its start or from the middle of a turn."""

from collections.abc import Iterator
from typing import NamedTuple

from slovesa_game.rules.board import EMPTY, Cell, Tile, letters_on, with_tiles
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import RACK_SIZE, STAR
from slovesa_game.rules.erudit.racks import minus
from slovesa_game.rules.moves import Position
from slovesa_game.search.erudit.index import shelve_by_length
from slovesa_game.search.erudit.lines import LineReader
from slovesa_game.search.erudit.scoring import Scale
from slovesa_game.search.erudit.slots import Fitter, Slot
from slovesa_game.search.words import GameWords


class Draft(NamedTuple):
    """A turn as far as it has got. `rack` is what is left, with the stars that `swaps` have bought."""

    rack: str
    swaps: tuple[Cell, ...] = ()
    tiles: tuple[Tile, ...] = ()
    words: tuple[str, ...] = ()
    score: int = 0


class Find(NamedTuple):
    """A word in a slot. Its tiles are worked out only if it is wanted."""

    score: int
    word: str
    scale: Scale

    @property
    def order(self) -> tuple[str, bool, int, int]:
        slot = self.scale.slot
        return self.word, slot.line.down, slot.line.number, slot.start

    def added_to(self, draft: Draft) -> Draft:
        tiles = self.scale.tiles(self.word)
        return Draft(
            minus(draft.rack, "".join(STAR if tile.star else tile.letter for tile in tiles)),
            draft.swaps,
            tuple(sorted(draft.tiles + tiles)),
            (*draft.words, *self.scale.slot.words_made(self.word)),
            draft.score + self.score,
        )


class Finder:
    def __init__(self, variant: Erudit, words: GameWords, position: Position, budget: Budget) -> None:
        self.variant = variant
        self.position = position
        self.budget = budget
        self._indexes = words.indexes(shelve_by_length, budget.give_way)
        self._forbidden = words.banned if variant.repeats else words.banned.union(position.used_words)
        self._reader = LineReader(variant, self._completions, budget)
        self._completed: dict[tuple[str, str], str] = {}

    def plays(self, draft: Draft) -> Iterator[tuple[Scale, Iterator[str]]]:
        """Each slot that the rest of the rack can fill, weighed, with its words."""
        for slot in self._slots(draft):
            self.budget.spend(3 + slot.gaps)
            bonus = self.variant.bonus if len(draft.tiles) + slot.gaps == RACK_SIZE else 0
            yield Scale(self.variant, slot, draft.rack, bonus), self._words(slot, draft)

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

    def _words(self, slot: Slot, draft: Draft) -> Iterator[str]:
        words = slot.shelf.spell(slot.bits, self.budget, 2 if self.variant.repeats else 5)
        if self._forbidden:
            words = (word for word in words if word not in self._forbidden)
        if not self.variant.repeats:
            words = (word for word in words if _all_differ([*draft.words, *slot.words_made(word)]))
        return words

    def _completions(self, before: str, after: str) -> str:
        """The letters that make a word between these two."""
        if (before, after) not in self._completed:
            pattern, words = before + EMPTY + after, list[str]()
            for index in self._indexes:
                if shelf := index.get(len(pattern)):
                    bits = shelf.everything
                    for column, letter in zip(shelf.at, pattern, strict=True):
                        bits &= column.get(letter, bits)
                    words += shelf.spell(bits, self.budget, 1)
            letters = [word[len(before)] for word in words if word not in self._forbidden]
            self._completed[before, after] = "".join(letters)
        return self._completed[before, after]


def _all_differ(words: list[str]) -> bool:
    return len(set(words)) == len(words)
