"""Finding plays: hints, bots' moves and reviews. It knows the rules, and nothing of HTTP or Redis."""
