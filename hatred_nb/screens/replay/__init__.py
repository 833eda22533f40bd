"""Looking back over a game, with or without the coach's review."""
