"""The level above greedy: a short search."""

from random import Random

from hatred_nb.bots.choosing import best_move
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View


def steady(view: View, rng: Random, *, budget: int = 30) -> Move:
    """Try each move on a few deals of the unseen cards, with greedy play to follow, and make the best."""
    return best_move(view, rng, budget=budget, heavy=False)
