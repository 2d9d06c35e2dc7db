"""Finding Balda's plays."""

from slovesa_game.search.balda.search import BaldaSearch

__all__ = ["BaldaSearch"]
