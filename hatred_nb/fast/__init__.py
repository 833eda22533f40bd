"""A second implementation of the rules, compiled by numba, for simulations and searches. Start at
``styles.py``.

A *kernel* is a compiled function that Python calls. A *table* is a numpy record that holds the rules and one
position. Only the ``kernels`` folders import numba; their callers and the record layouts need only numpy.
Importing this package, or a style's ``knowledge``, needs neither.
"""

# The policies that compiled code can play, by the name of the built-in bot that makes the same moves.
GREEDY, RANDOM = 0, 1
POLICIES = {"greedy": GREEDY, "random": RANDOM}

# The relative time that a game of each style takes, for the same cards and players.
EFFORT = {"hatred": 1, "classic": 3}
