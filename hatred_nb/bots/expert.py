"""The strongest opponent: a longer search, with better playouts."""

from random import Random

from hatred_nb.bots.choosing import best_move
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View

_BUDGETS = {"hatred": 400, "classic": 200}


def expert(view: View, rng: Random, *, budget: int | None = None) -> Move:
    """Try each move on many deals of the unseen cards, with a trained policy to follow, and make the best."""
    return best_move(view, rng, budget=_BUDGETS[view.rules.style] if budget is None else budget, heavy=True)
