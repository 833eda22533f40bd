"""Adjusts chances for a weaker bot in the classic style, whose playouts assume equal players.

The planner's network turns a lead in pile cards into log odds by dividing it by the root of the cards left. A
weaker player is treated as an equal one whose pile is larger by some share.
"""

from math import exp, sqrt

from hatred_nb.coach.decisions import Players
from hatred_nb.engine.view import View

# Each bot's handicap with strict runs, and with ``any_higher``. ``python -m benchmarks.coach handicaps`` finds
# them.
HANDICAPS = {
    "random": (0.96, 7.9),
    "greedy": (1.9, 0.54),
    "casual": (0.21, 0.24),
    "steady": (0.05, 0.05),
}


def with_handicap(chance: float, view: View, seat: int, handicap: float) -> float:
    """Returns the chances against one opponent with this handicap."""
    own, other = view.pile_sizes[view.seat or 0], view.pile_sizes[seat]
    # The handicap is capped, since a short game ends before untidy side piles matter.
    handicap = min(handicap, view.rules.pile_size / 10)
    odds_cut = exp(-min(30, 1.5 * handicap * other / sqrt(own + other + 1)))
    return chance / (chance + (1 - chance) * odds_cut)


def against(chance: float, view: View, players: Players) -> float:
    """Returns the chances against these players, assuming that the opponents had equal shares of the remaining chances."""
    if not any(players) or not 0 < chance < 1:
        return chance
    odds = [
        1 / with_handicap(chance, view, seat, HANDICAPS.get(name, (0, 0))[view.rules.any_higher]) - 1
        for seat, name in enumerate(players)
        if seat != view.seat
    ]
    return 1 / (1 + sum(odds) / len(odds))
