"""The use cases. Each reads a game, asks the rules, and stores what they give."""
