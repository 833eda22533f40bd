"""The weakest opponent. It plays alike in every release."""

from random import Random

from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View


def random(view: View, rng: Random) -> Move:
    """Play any legal move, each as likely as the next."""
    return view.legal_moves[rng.getrandbits(32) * len(view.legal_moves) >> 32]
