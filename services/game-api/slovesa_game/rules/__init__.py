"""The rules, as plain values and functions with no I/O. A move gives a new game, or raises a Violation."""
