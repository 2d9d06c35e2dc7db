"""Балда: one letter at a time, and a word that winds through it."""

from slovesa_game.rules.balda.variant import Balda

__all__ = ["Balda"]
