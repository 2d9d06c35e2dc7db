"""game-api: Erudit and Balda over HTTP."""
