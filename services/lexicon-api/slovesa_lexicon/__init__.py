"""lexicon-api: says whether a Russian word is a playable noun, and why not."""
