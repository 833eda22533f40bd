"""Replaying a game move by move, with or without the coach's review."""
