"""Matches in watched processes. ``player``, ``homes`` and ``commons`` run inside those processes."""
