"""Finding Erudit's plays."""

from slovesa_game.search.erudit.search import EruditSearch

__all__ = ["EruditSearch"]
