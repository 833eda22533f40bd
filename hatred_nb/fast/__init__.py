"""The rules once more, compiled by numba, for simulations and searches. ``styles.py`` is the way in.

A *kernel* is a compiled function that Python calls. Only the ``kernels`` folders import numba; the callers and
the layouts of their records need numpy alone. Importing this package, or a style's ``knowledge``, needs neither.
"""

# How a seat plays in compiled code, by the name of the built-in bot that plays the same.
GREEDY, RANDOM = 0, 1
POLICIES = {"greedy": GREEDY, "random": RANDOM}

# About how long a game of each style takes, for the same cards and players.
EFFORT = {"hatred": 1, "classic": 3}
