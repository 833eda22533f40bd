"""Plots of games and results. Each draws on ``ax=`` or on a new figure, in ``lang=``, and returns the axes."""

from hatred_nb.stats.plot.games import game_length, hand_size, race
from hatred_nb.stats.plot.wins import comparison, convergence, cross_table, sweep, win_rate

__all__ = [
    "comparison",
    "convergence",
    "cross_table",
    "game_length",
    "hand_size",
    "race",
    "sweep",
    "win_rate",
]
