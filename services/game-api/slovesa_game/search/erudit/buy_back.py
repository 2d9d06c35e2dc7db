"""Stars on the board that a rack can buy."""

from slovesa_game.rules.board import letter_at
from slovesa_game.rules.erudit import Erudit
from slovesa_game.rules.erudit.box import STAR
from slovesa_game.rules.moves import PLAY, Move, Position
from slovesa_game.search.erudit.plays import Draft


def starting_drafts(variant: Erudit, position: Position) -> list[Draft]:
    """The racks to plan a turn from. The last has bought every star that it can."""
    own = Draft(position.rack or "")
    bought = own
    for cell in sorted(position.stars) if variant.buy_back else ():
        if (price := letter_at(position.board, cell)) in bought.rack:
            bought = Draft(bought.rack.replace(price, STAR, 1), (*bought.swaps, cell))
    # If stars score, a star is at least as good as the letter that bought it, so the old rack is not tried.
    return [bought] if variant.star_scores or not bought.swaps else [own, bought]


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
