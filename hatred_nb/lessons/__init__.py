"""Lessons and exercises as data, and what judges an attempt at them."""
