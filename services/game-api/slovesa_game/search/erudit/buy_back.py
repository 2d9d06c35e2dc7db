"""Stars on the board that a rack can buy."""

from slovesa_game.rules.board import letter_at
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import STAR
from slovesa_game.rules.moves import PLAY, Move, Position
from slovesa_game.search.erudit.plays import Draft


def with_stars_bought(variant: Erudit, position: Position) -> Draft:
    """The start of a turn that buys every star it can. A star can do all that its price could."""
    rack, swaps = position.rack or "", []
    for cell in sorted(position.stars) if variant.buy_back else ():
        if (price := letter_at(position.board, cell)) in rack:
            rack = rack.replace(price, STAR, 1)
            swaps.append(cell)
    return Draft(rack, tuple(swaps))


def as_move(draft: Draft, position: Position) -> Move:
    """Undo each buy-back whose star stayed on the rack, or only stood in for the letter that paid for it."""
    tiles, swaps = list(draft.tiles), []
    for cell in draft.swaps:
        price = letter_at(position.board, cell)
        if stand_in := next((tile for tile in tiles if tile.star and tile.letter == price), None):
            tiles[tiles.index(stand_in)] = stand_in._replace(star=False)
        else:
            swaps.append(cell)
    return Move(PLAY, tuple(tiles), tuple(swaps[: sum(tile.star for tile in tiles)]))
