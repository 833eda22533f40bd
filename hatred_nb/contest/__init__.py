"""Tournaments: the entrants' files, and the referee's processes."""
