"""A move's winning chances, with their interval."""

from dataclasses import dataclass
from math import hypot, sqrt

from hatred_nb.coach.racing import Outcomes, Z, lead_of


@dataclass(frozen=True, repr=False)
class Chance:
    """The share of playouts won, a draw counting as half, and its 95% interval from ``low`` to ``high``."""

    chance: float
    low: float
    high: float

    def __repr__(self) -> str:
        return f"<Chance {self.chance:.1%}, {self.low:.1%} to {self.high:.1%}>"


def chance_of(outcomes: Outcomes, yardstick: Outcomes) -> Chance:
    """A move that dropped out early is placed by its gap to the ``yardstick`` on the samples that both had.

    Its own share of those few could put it above a move that beat it there.
    """
    if len(outcomes) < len(yardstick):
        best, gap = chance_of(yardstick, yardstick), lead_of(yardstick, outcomes)
        chance, margin = _share(best.chance - gap.size), hypot((best.high - best.low) / 2, gap.error)
        return Chance(chance, _share(chance - margin), _share(chance + margin))
    # Agresti and Coull's interval, so that a clean sweep still has a width.
    chance, count = float(outcomes.mean()), len(outcomes) + Z**2
    centre = (float(outcomes.sum()) + Z**2 / 2) / count
    margin = Z * sqrt(((float(outcomes @ outcomes) + Z**2 / 2) / count - centre**2) / count)
    return Chance(chance, _share(min(chance, centre - margin)), _share(max(chance, centre + margin)))


def _share(value: float) -> float:
    return min(1.0, max(0.0, value))
