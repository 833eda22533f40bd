"""Exact endgames, for the puzzles."""
