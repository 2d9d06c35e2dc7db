"""The `standard` dictionary: OpenCorpora, corrected by our own lists."""
