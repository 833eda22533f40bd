"""Saved games: their text, and their files."""
