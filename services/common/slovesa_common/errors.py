"""Errors for the operator, as opposed to the problems that clients get."""


class StartupError(Exception):
    """A setting, file or program keeps a process from starting. The message says which, and what to do."""
