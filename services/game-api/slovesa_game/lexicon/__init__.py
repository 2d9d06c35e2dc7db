"""Asking lexicon-api about words. When it cannot answer, nothing is guessed."""
