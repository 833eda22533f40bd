"""Lessons and puzzles on the table, and the map of them."""
