"""The stretches of a line that a rack can fill, each with all its words."""

from collections.abc import Iterator
from typing import NamedTuple

from slovesa_game.rules.board import EMPTY, Board, Cell, letters_on
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import STAR
from slovesa_game.search.erudit.index import CountedShelf, shelve_by_length
from slovesa_game.search.erudit.lines import Line, LineReader
from slovesa_game.search.words import GameWords


class Slot(NamedTuple):
    """The cells of a line from `start` up to `end`, of which `gaps` are empty, and the set of words that fit."""

    line: Line
    start: int
    end: int
    gaps: int
    shelf: CountedShelf
    bits: int

    def empty_places(self) -> list[int]:
        return [place for place in range(self.start, self.end) if self.line.letters[place] == EMPTY]

    def words_made(self, word: str) -> list[str]:
        """The word itself and those across it."""
        across = (
            crossing.before + word[place - self.start] + crossing.after
            for place, crossing in self.line.crossings.items()
            if self.start <= place < self.end
        )
        return [word, *across]


class SlotFinder:
    def __init__(self, variant: Erudit, words: GameWords, used: tuple[str, ...], budget: Budget) -> None:
        self._indexes = words.indexes(shelve_by_length, budget.give_way)
        self._repeats = variant.repeats
        self._forbidden = words.banned if variant.repeats else words.banned.union(used)
        self._budget = budget
        self._reader = LineReader(variant, self._allowed, budget)
        self._completions: dict[tuple[str, str], str] = {}

    def words(self, slot: Slot) -> list[str]:
        self._budget.spend(1 + slot.bits.bit_count() * slot.shelf.weight)
        words = slot.shelf.pick(slot.bits)
        if self._forbidden:
            words = [word for word in words if word not in self._forbidden]
        if not self._repeats:
            self._budget.spend(2 * len(words))
            words = [word for word in words if len(made := slot.words_made(word)) == len(set(made))]
        return words

    def slots(
        self, board: Board, rack: str, worthless: tuple[Cell, ...], fresh: tuple[Cell, ...] = ()
    ) -> Iterator[Slot]:
        tiles, stars, size = rack.replace(STAR, ""), rack.count(STAR), len(rack)
        side = len(board)
        centre = None if letters_on(board) else side // 2
        lines = list(self._reader.lines(board, worthless, fresh))
        for index in self._indexes:
            using: dict[int, list[int]] = {}
            for line in lines:
                letters = line.letters + EMPTY
                anchors = [centre] if line.number == centre else sorted([*line.runs, *line.crossings])
                if not anchors:
                    continue
                allowed = {
                    place: crossing.allowed if stars else [each for each in crossing.allowed if each in tiles]
                    for place, crossing in line.crossings.items()
                }
                last = -1
                for anchor in anchors:
                    first = max(last + 1, anchor - size)
                    last = anchor
                    for start in range(first, anchor + 1):
                        if letters[start - 1] != EMPTY:
                            continue
                        gaps, fixed, checks, shared = anchor - start, [], [], []
                        steps = 1
                        for place in range(anchor, side):
                            letter = letters[place]
                            if letter != EMPTY:
                                fixed.append((place - start, letter))
                                if letter in tiles:
                                    shared.append(
                                        (letter, tiles.count(letter) + letters.count(letter, start, place))
                                    )
                            else:
                                gaps += 1
                                if gaps > size:
                                    break
                                if place in allowed:
                                    if not allowed[place]:
                                        break
                                    checks.append((place - start, allowed[place]))
                            if letters[place + 1] != EMPTY or not gaps:
                                continue
                            length = place + 1 - start
                            shelf = index.get(length)
                            if shelf is None or (gaps == 1 and checks and line.down):
                                continue
                            steps += 2 * shelf.weight
                            if length not in using:
                                using[length] = shelf.using(tiles)
                            need = gaps - stars if gaps > stars else 0
                            bits, at = using[length][need], shelf.at
                            for offset, letter in fixed:
                                bits &= at[offset][letter]
                            if bits and shared and need:
                                levels = using[length][need:] + [0] * len(shared)
                                for done, (letter, count) in enumerate(shared):
                                    spare = shelf.more_than[letter][count]
                                    for n in range(len(shared) - done):
                                        levels[n] = levels[n + 1] | levels[n] & spare
                                bits &= levels[0]
                            for offset, options in checks:
                                if not bits:
                                    break
                                column, union = at[offset], 0
                                for letter in options:
                                    union |= column[letter]
                                bits &= union
                            if bits:
                                yield Slot(line, start, place + 1, gaps, shelf, bits)
                        self._budget.spend(steps)

    def _allowed(self, before: str, after: str) -> str:
        if (before, after) not in self._completions:
            words: list[str] = []
            for index in self._indexes:
                if shelf := index.get(len(before) + 1 + len(after)):
                    bits = shelf.everything
                    for column, letter in zip(shelf.at, before + EMPTY + after, strict=True):
                        if letter != EMPTY:
                            bits &= column[letter]
                    words += shelf.pick(bits)
            self._budget.spend(4 + len(words) // 2)
            self._completions[before, after] = "".join(
                word[len(before)] for word in words if word not in self._forbidden
            )
        return self._completions[before, after]
