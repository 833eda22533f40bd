"""Reads and runs users' Python files and notebooks. Their code has all the rights of the calling process."""
