"""The yardstick. It plays alike in every release."""

from random import Random

from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View


def greedy(view: View, rng: Random) -> Move:
    """Play the lowest card that fits, jokers last; take from the pile first; end only when forced."""
    # That is the very order in which legal moves are listed.
    return view.legal_moves[0]
