"""Эрудит: crosswords from a rack of tiles."""

from slovesa_game.rules.erudit.variant import Erudit

__all__ = ["Erudit"]
