"""What can be measured about games, and means with their 95% intervals."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from hatred_nb.fast.layout import NOBODY, Array
from hatred_nb.i18n import N_, HatredError, Phrase, either, msg, quoted, say
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.stats.plan import Plan

_Z = 1.959963984540054
_EXACT_T = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}


@dataclass(frozen=True, repr=False)
class Estimate:
    """A measured ``value`` and its 95% interval, ``low`` to ``high``, from ``n`` independent deals."""

    value: float
    low: float
    high: float
    n: int
    _is_share: bool

    @property
    def interval(self) -> tuple[float, float]:
        return self.low, self.high

    def __float__(self) -> float:
        return self.value

    def _numerals(self) -> tuple[Numeral, ...]:
        """Returns the value and its bounds, rounded to the digits that the interval's width justifies."""
        margin = (self.high - self.low) / 2 * (100 if self._is_share else 1)
        places = max(1, math.ceil(-math.log10(margin / 2))) if 0 < margin < math.inf else 1
        return tuple(Numeral(x, min(places, 8), self._is_share) for x in (self.value, self.low, self.high))

    def _words(self, lang: str, form: str) -> str:
        value, low, high = self._numerals()
        if form == "interval":
            return say(msg("{low} to {high}", low=low, high=high), lang)
        if form == "value":
            return say(value, lang)
        return say(msg("{value} (95% interval: {range:interval})", value=value, range=self), lang)

    def __repr__(self) -> str:
        return say(self)


def estimate_of(values: Array, is_share: bool) -> Estimate:
    """Returns the estimate from one value for each deal. A share's values lie from 0 to 1."""
    n = len(values)
    if is_share:
        total, squares = _sums(values, 0.0)
        return Estimate(total / n, *_share_interval(total, squares, n), n, True)
    mean = float(values.mean(dtype=np.float64))
    margin = _t(n - 1) * math.sqrt(_sums(values, mean)[1] / (n - 1) / n) if n > 1 else math.inf
    return Estimate(mean, mean - margin, mean + margin, n, False)


def difference_of(first: Array, second: Array, is_share: bool) -> Estimate:
    """Returns the mean of ``second`` minus ``first``, which have a value for each of the same deals.

    A rule that seldom matters changes few games, and they understate the variance. So the variance also counts
    imaginary deals. For a share, as in Agresti and Min's interval, half a deal is gained whole and half is lost.
    For a mean, two deals differ as much as unrelated games do.
    """
    n, differences = len(first), second.astype(np.float64) - first
    mean = float(differences.mean())
    squares = _sums(differences, mean)[1] + (1 if is_share else 2 * float(first.var() + second.var()))
    margin = _t(n - 1) * math.sqrt(squares / (n - 1) / n) if n > 1 else math.inf
    return Estimate(mean, mean - margin, mean + margin, n, is_share)


def _sums(values: Array, origin: float) -> tuple[float, float]:
    """The sum and the sum of squares, piece by piece so that memory stays small."""
    total = squares = 0.0
    for start in range(0, len(values), 1 << 16):
        piece = values[start : start + (1 << 16)].astype(np.float64) - origin
        total += float(piece.sum())
        squares += float((piece * piece).sum())
    return total, squares


def _share_interval(total: float, squares: float, n: int) -> tuple[float, float]:
    """Agresti and Coull's: add about two deals won and two lost, so that a clean sweep still has a width."""
    added = _Z**2 / 2
    count = n + 2 * added
    centre = (total + added) / count
    margin = _Z * math.sqrt(((squares + added) / count - centre**2) / count)
    return max(0.0, centre - margin), min(1.0, centre + margin)


def _t(freedom: int) -> float:
    """Student's 97.5th percentile, by the Cornish-Fisher series."""
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return _EXACT_T.get(freedom) or z + sum(term / freedom**power for power, term in enumerate(terms, 1))


if TYPE_CHECKING:
    from pandas import DataFrame

# A name, a value for each game, or a function that makes those values from the frame.
Figure = str | Iterable[float] | Callable[["DataFrame"], Iterable[float]]
# A truth value for each game, or a function that makes those from the frame.
Subgroup = Iterable[bool] | Callable[["DataFrame"], Iterable[bool]]

TITLES = {
    "turns": N_("Mean length, turns"),
    "moves": N_("Mean length, moves"),
    "cards_left": N_("Cards left to the losers, mean"),
    "blocked": N_("Games with a blocked table"),
    "stuck": N_("Games stopped with no pile empty"),
    "drawn": N_("Games drawn"),
    "starter_wins": N_("Games won by the starter"),
    "first_bot_wins": N_("Games won by {name}"),
}
# The unusual events of a game in each style.
MISHAPS = {"hatred": ("blocked",), "classic": ("stuck", "drawn")}


class Series(NamedTuple):
    values: Array
    is_share: bool
    title: Phrase

    def by_deal(self, legs: int) -> Array:
        """Returns one value for each deal, since the legs of a deal are not independent."""
        return self.values if legs == 1 else self.values.reshape(-1, legs).mean(axis=1)

    def by_deal_where(self, legs: int, chosen: Array) -> Array:
        """Returns one value for each deal with a chosen game. Their mean is that of the chosen games.

        Deals may have unequal numbers of chosen games, so the values are those of the delta method for a ratio.
        """
        counts = chosen.reshape(-1, legs).sum(axis=1)
        totals = (self.values * chosen).reshape(-1, legs).sum(axis=1, dtype=np.float64)
        counts, totals = counts[counts > 0], totals[counts > 0]
        mean = totals.sum() / counts.sum()
        values: Array = mean + (totals - mean * counts) / counts.mean()
        return values


def column(outcomes: Array, name: str) -> Array:
    values: Array = outcomes["winner"] == NOBODY if name == "drawn" else outcomes[name]
    return values


def scores(outcomes: Array, seats: Array | int, players: int) -> Array:
    """1 for each game that the seat won, and an equal part of it for a draw."""
    won, drawn = outcomes["winner"] == seats, column(outcomes, "drawn")
    result: Array = won + drawn / players if drawn.any() else won
    return result


def seats_of(plan: Plan, bot: int, games: int) -> Array:
    seats = [plan.seating(leg).index(bot) for leg in range(plan.legs)]
    return np.tile(np.array(seats, np.int8), games // plan.legs)


def check_name(figure: Figure) -> None:
    if isinstance(figure, str) and figure not in TITLES:
        raise HatredError(
            msg("There is no figure “{name}”. Choose {names}.", name=quoted(figure), names=either(TITLES))
        )


def named_series(name: str, plan: Plan, outcomes: Array) -> Series:
    check_name(name)
    title = msg(TITLES[name], name=plan.names[0])
    if name not in ("starter_wins", "first_bot_wins"):
        values = column(outcomes, name)
        return Series(values, values.dtype == bool, title)
    seats = outcomes["starter"] if name == "starter_wins" else seats_of(plan, 0, len(outcomes))
    return Series(scores(outcomes, seats, plan.rules.players), True, title)


def _as_array(given: Any) -> Array:
    return np.asarray(list(given) if isinstance(given, Iterable) and not hasattr(given, "dtype") else given)


def chosen_games(given: Any, games: int) -> Array:
    """Checks the argument ``where``, and returns a truth value for each game."""
    chosen = _as_array(given)
    if chosen.shape != (games,) or chosen.dtype != bool:
        raise HatredError(
            msg(
                "where must be a truth value for each game, {count} in all, such as frame.turns > 100.",
                count=games,
            )
        )
    if not chosen.any():
        raise HatredError(msg("No game meets the condition in where, so there is nothing to estimate."))
    return chosen


def given_series(given: Any, games: int) -> Series:
    values = _as_array(given)
    if values.shape != (games,) or values.dtype.kind not in "biuf" or not np.isfinite(values).all():
        raise HatredError(
            msg(
                "A figure is one of {names}, or else a number or a truth value for each game, {count} in all.",
                names=", ".join(TITLES),
                count=games,
            )
        )
    is_share = bool(((values == 0) | (values == 1)).all())
    return Series(values, is_share, msg("Share of games") if is_share else msg("Mean"))
