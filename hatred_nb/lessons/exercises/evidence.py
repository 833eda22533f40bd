"""Exercises of the statistics notebook's second part."""

from itertools import permutations
from math import sqrt
from random import Random
from statistics import fmean, pstdev, stdev
from typing import Any

from hatred_nb.i18n import Phrase, msg
from hatred_nb.lessons.exercises.chance import NOT_FROM_RNG
from hatred_nb.lessons.exercises.expected import NO_FUNCTION, agrees, shown
from hatred_nb.lessons.exercises.kit import Exercise

_SAMPLES = [[101, 112, 96, 108, 119, 104, 110, 99] * 10, [0, 1, 1, 0, 1] * 20]


def _interval(values: list[int], errors: float, divisor: float) -> tuple[float, float]:
    margin = errors * stdev(values) / divisor
    return fmean(values) - margin, fmean(values) + margin


def _resampled_mean(resampled_mean: Any) -> Phrase | None:
    if not callable(resampled_mean):
        return NO_FUNCTION
    values, rng, again = [3, 8, 1, 14, 6, 20, 11, 5], Random(0), Random(0)
    means = [resampled_mean(list(values), rng) for _ in range(2000)]
    if odd := [each for each in means if not agrees(each, 10.5, 9.5)]:
        return msg("Return the mean of the resample, and not {given}.", given=shown(odd[0]))
    if max(means) - min(means) < 1e-9:
        return msg(
            "Every mean is the same. Draw with replacement, so that a value may come up more than once."
        )
    if [resampled_mean(list(values), again) for _ in range(100)] != means[:100]:
        return NOT_FROM_RNG
    error = pstdev(values) / sqrt(len(values))
    if not agrees([fmean(means), stdev(map(float, means))], [fmean(values), error], error / 10):
        return msg("Draw from all of the values, and as many times as there are values.")
    return None


def _fair_starter(choose: Any) -> Phrase | None:
    if not callable(choose):
        return NO_FUNCTION
    rng, deals = Random(0), list(permutations(range(1, 14), 2)) * 20
    seats = [choose(list(tops), rng) for tops in deals]
    ties = [choose([rank, rank], rng) for rank in range(1, 14)]
    if odd := [seat for seat in seats if not (agrees(seat, 0, 0) or agrees(seat, 1, 0))]:
        return msg("Return the seat that starts, 0 or 1, and not {given}.", given=shown(odd[0]))
    if odd := [seat for seat in ties if not (agrees(seat, 0, 0) or agrees(seat, 1, 0))]:
        return msg(
            "For two equal top cards you returned {given}. Somebody must start then too.", given=shown(odd[0])
        )
    higher = fmean(tops[int(seat)] == max(tops) for tops, seat in zip(deals, seats, strict=True))
    if abs(higher - 0.5) > 0.04:
        return msg(
            "Your starter has the higher card in {percent}% of the deals, so the cards still have a say.",
            percent=round(100 * higher),
        )
    return None


EXERCISES = (
    Exercise(
        "interval",
        cases=[(values, _interval(values, 1.96, sqrt(len(values)))) for values in _SAMPLES],
        tolerance=0.012,
        mistakes=[
            (
                lambda values: _interval(values, 1.96, 1),
                msg("That interval is for a single game. Divide by the square root of n."),
            ),
            (
                lambda values: _interval(values, 1.96, len(values)),
                msg("Divide by the square root of n, and not by n."),
            ),
            (
                lambda values: _interval(values, 1, sqrt(len(values))),
                msg("That is one standard error either way. Take 1.96 of them."),
            ),
        ],
        hint=msg("Work out the margin first: 1.96 * stdev(values) / sqrt(len(values))."),
        solution="""
            from math import sqrt
            from statistics import mean, stdev

            def interval(values):
                margin = 1.96 * stdev(values) / sqrt(len(values))
                return mean(values) - margin, mean(values) + margin
        """,
    ),
    Exercise(
        "count-misses",
        cases=[(([(1, 3), (4, 6), (7, 9), (2, 8), (6, 7)], 5), 3), (([(0.4, 0.6)], 0.5), 0)],
        mistakes=[
            (
                lambda intervals, truth: sum(low <= truth <= high for low, high in intervals),
                msg("Those are the intervals that catch the truth. Count the others."),
            ),
            (
                lambda intervals, truth: sum(high < truth for _, high in intervals),
                msg("An interval can miss on either side."),
            ),
            (
                lambda intervals, truth: sum(low > truth for low, _ in intervals),
                msg("An interval can miss on either side."),
            ),
        ],
        hint=msg("Loop with for low, high in intervals. A hit is low <= truth <= high."),
        solution="""
            def count_misses(intervals, truth):
                return sum(not low <= truth <= high for low, high in intervals)
        """,
    ),
    Exercise(
        "resample",
        judge=_resampled_mean,
        hint=msg("rng.choices(values, k=n) draws n values with replacement."),
        solution="""
            def resampled_mean(values, rng):
                resample = rng.choices(values, k=len(values))
                return sum(resample) / len(resample)
        """,
    ),
    Exercise(
        "by-deal",
        cases=[(([1, 0, 1, 0], [1, 1, 0, 0]), [1, 0.5, 0.5, 0]), (([0], [1]), [0.5])],
        mistakes=[
            (
                lambda first, second: first + second,
                msg("That is a value for each game. Give one for each deal."),
            ),
            (
                lambda first, second: [sum(both) for both in zip(first, second, strict=True)],
                msg("Those are sums. Halve each."),
            ),
        ],
        hint=msg("zip(first, second) gives the two scores of each deal."),
        solution="""
            def by_deal(first, second):
                return [(one + other) / 2 for one, other in zip(first, second)]
        """,
    ),
    Exercise(
        "fair-starter",
        judge=_fair_starter,
        hint=msg("The choice must have nothing to do with the cards. What would you do at a real table?"),
        solution="""
            def choose_starter(tops, rng):
                return rng.choice([0, 1])
        """,
    ),
)
