"""A mean with its 95% interval."""

import math
from dataclasses import dataclass

import numpy as np

from hatred_nb.fast.layout import Array
from hatred_nb.i18n import msg, say
from hatred_nb.i18n.numerals import Numeral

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
        """The value and its bounds, to as many places as the interval can bear."""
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
    """From one value for each deal. A share's values lie from 0 to 1."""
    n = len(values)
    if is_share:
        total, squares = _sums(values, 0.0)
        return Estimate(total / n, *_share_interval(total, squares, n), n, True)
    mean = float(values.mean(dtype=np.float64))
    margin = _t(n - 1) * math.sqrt(_sums(values, mean)[1] / (n - 1) / n) if n > 1 else math.inf
    return Estimate(mean, mean - margin, mean + margin, n, False)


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
