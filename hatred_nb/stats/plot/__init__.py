"""Plots of games and results. Each draws on ``ax=`` or on a new figure, in ``lang=``, and returns the axes."""

from hatred_nb.stats.plot.cards import hand_size, race
from hatred_nb.stats.plot.lengths import game_length
from hatred_nb.stats.plot.trends import convergence, sweep
from hatred_nb.stats.plot.wins import cross_table, win_rate

__all__ = ["convergence", "cross_table", "game_length", "hand_size", "race", "sweep", "win_rate"]
