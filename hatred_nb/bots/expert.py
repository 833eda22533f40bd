"""The strongest opponent: a longer search, with better playouts."""

from random import Random

from hatred_nb.bots.choosing import best_move
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View


def expert(view: View, rng: Random, *, budget: int = 400) -> Move:
    """Try each move on many deals of the unseen cards, with a trained policy to follow, and make the best."""
    return best_move(view, rng, budget=budget, heavy=True)
