"""What the coach must know of a style of play. The rest of it reaches a style only through here."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hatred_nb.analysis.coach import hatred_reasons
from hatred_nb.analysis.coach.facts import Fact
from hatred_nb.analysis.coach.lines import Line
from hatred_nb.engine.view import View


class Coaching(NamedTuple):
    why_forced: Callable[[View], Fact]
    why_better: Callable[[Line, Line], Iterator[Fact]]  # than the second; the most telling first
    cost: Callable[[View], float]  # of a playout, in microseconds on the reference machine


def _hatred_cost(view: View) -> float:
    return 1 + 0.08 * (sum(view.hand_sizes) + sum(view.pile_sizes) + view.stock_size)


_STYLES = {"hatred": Coaching(hatred_reasons.why_forced, hatred_reasons.why_better, _hatred_cost)}


def coaching(view: View) -> Coaching:
    return _STYLES[view.rules.style]


def playouts_in(view: View, milliseconds: float) -> int:
    """How many playouts take about so long on the reference machine. No clock is read, so advice repeats."""
    return max(1, int(1000 * milliseconds / coaching(view).cost(view)))
