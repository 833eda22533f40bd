"""Draws cards and tables as SVG. It takes plain values, and knows no rule of the game."""
