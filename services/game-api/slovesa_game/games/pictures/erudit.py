"""A cell of Erudit's board: a tile with its value, or the premium that is still to be had."""

from typing import cast

from slovesa_game.games.pictures.svg import Square
from slovesa_game.rules.board import Cell, is_filled, letter_at
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import PREMIUM_OF
from slovesa_game.rules.game import Game


def square(game: Game, cell: Cell) -> Square:
    options = cast(Erudit, game.variant)
    if is_filled(game.board, cell):
        letter, is_star = letter_at(game.board, cell), cell in game.stars
        value = options.tile_values[letter] if options.star_scores or not is_star else 0
        return Square(letter, value, is_star)
    premium = PREMIUM_OF[letter_at(options.premiums, cell)]
    if premium.color:
        return Square(color=premium.color, note=f"×{premium.letter_multiplier * premium.word_multiplier}")
    return Square(note="•" if cell.row == cell.col == len(game.board) // 2 else "")
