"""The `standard` dictionary: OpenCorpora, mended by lists of our own."""
