"""A cell of Balda's board: a letter, or nothing."""

from slovesa_game.games.pictures.svg import Square
from slovesa_game.rules.board import Cell, is_filled, letter_at
from slovesa_game.rules.game import Game


def square(game: Game, cell: Cell) -> Square:
    return Square(letter_at(game.board, cell)) if is_filled(game.board, cell) else Square()
