"""Each kind of game has a module of its name here, with its options' `SCHEMA` and their `DEFAULTS`."""

from importlib import import_module

from slovesa_game.kinds import KINDS

OPTIONS = {kind: import_module(f"{__name__}.{kind}") for kind in KINDS}
