"""Racks: what a move takes from one, and what can be known of one that is concealed."""

from collections import Counter
from collections.abc import Mapping

from slovesa_game.rules.board import letter_at, letters_on
from slovesa_game.rules.erudit.box import STAR
from slovesa_game.rules.moves import Move, Position

# A tile that nobody has seen: any that the set still has.
CONCEALED = "?"


def in_order(tiles: str) -> str:
    """By the alphabet, stars last, so that a rack does not tell the order of its draws."""
    return "".join(sorted(tiles.replace(STAR, ""))) + STAR * tiles.count(STAR)


def minus(tiles: str, taken: str) -> str:
    for tile in taken:
        tiles = tiles.replace(tile, "", 1)
    return tiles


def needed(position: Position, move: Move) -> str:
    """The tiles that leave the rack. A star that is bought back goes from the board to the board."""
    placed = "".join(STAR if tile.star else tile.letter for tile in move.tiles)
    paid = "".join(letter_at(position.board, cell) for cell in move.swaps if cell in position.stars)
    return minus(placed, STAR * len(paid)) + paid + move.letters


def off_board(tile_counts: Mapping[str, int], position: Position) -> Counter[str]:
    """The tiles that are in the bag or on racks."""
    under_stars = "".join(letter_at(position.board, cell) for cell in position.stars)
    played = minus(letters_on(position.board), under_stars) + STAR * len(under_stars)
    return Counter(tile_counts) - Counter(played)


def reveal(rack: str, wanted: str, unseen: Counter[str]) -> str:
    """Turn concealed tiles into the wanted ones that the rack lacks, as far as the unseen tiles allow."""
    for tile in (Counter(minus(wanted, rack)) & unseen).elements():
        rack = rack.replace(CONCEALED, tile, 1)
    return rack
