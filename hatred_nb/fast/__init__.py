"""The simulator: the rules once more, compiled by numba. Importing this package alone loads nothing heavy."""

# How a seat plays in compiled code, by the name of the built-in bot that plays the same.
GREEDY, RANDOM = 0, 1
POLICIES = {"greedy": GREEDY, "random": RANDOM}

# About how long a game of each style takes, for the same cards and players.
EFFORT = {"hatred": 1, "classic": 3}
