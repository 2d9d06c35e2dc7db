"""The legal plays of a position."""

from collections.abc import Iterator

from slovesa_game.rules.balda import Balda
from slovesa_game.rules.board import Board, Cell, Tile
from slovesa_game.rules.budget import Budget
from slovesa_game.rules.moves import PLAY, Move, Position
from slovesa_game.search.balda.index import shelve_by_opening
from slovesa_game.search.balda.walk import Path, walk
from slovesa_game.search.words import GameWords

# A word, the number of the new cell, its letter, and one of the word's paths through that cell.
Find = tuple[str, int, str, Path]


def plays(variant: Balda, words: GameWords, position: Position, budget: Budget) -> Iterator[Find]:
    """Each play once, however many paths it has."""
    used, banned, shortest = set(position.used_words), words.banned, variant.min_word_length
    seen = set()
    for index in words.indexes(shelve_by_opening, budget.give_way):
        for word, path, gap in walk(position.board, variant.steps, index, budget):
            play = (word, path[gap], word[gap])
            if play not in seen and word not in used and word not in banned and len(word) >= shortest:
                seen.add(play)
                yield (*play, path)


def as_move(find: Find, board: Board) -> Move:
    word, new, letter, path = find
    cols = len(board[0])
    cells = tuple(Cell(*divmod(cell, cols)) for cell in path)
    return Move(PLAY, (Tile(*divmod(new, cols), letter),), word=word, path=cells)
