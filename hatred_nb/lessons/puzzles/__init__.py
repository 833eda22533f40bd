"""Endgames from real games, to be won against the best defence."""
