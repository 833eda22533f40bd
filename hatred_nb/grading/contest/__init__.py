"""Tournaments: what students hand in, the bots in it, their matches, and the reports."""
