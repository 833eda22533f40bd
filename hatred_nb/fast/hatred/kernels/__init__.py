"""The compiled code of the hatred style."""
