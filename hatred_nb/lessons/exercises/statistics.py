"""Exercises of the statistics notebook. A simulated answer is compared with a larger simulation of our own."""

from itertools import count, permutations
from math import comb, sqrt
from random import Random
from statistics import fmean, pstdev, stdev
from typing import Any

from hatred_nb.i18n import Phrase, msg
from hatred_nb.lessons.exercises.checking import NO_FUNCTION, Exercise, agrees, not_a_number, shown

NOT_FROM_RNG = msg("Use rng for everything random, and not the module random.")
_NO_ACE = comb(96, 5) / comb(104, 5)


def _ace_trial(trial: Any) -> Phrase | None:
    """Judges a trial that deals five cards and counts aces. The deck is tiny, so a card dealt twice shows as a
    third ace.
    """
    if not callable(trial):
        return NO_FUNCTION
    deck, rng, again = [1, 1, 4, 6, 9, 11, 13], Random(0), Random(0)
    spare = list(deck)
    trial(spare, Random(0))
    if sorted(spare) != deck:
        return msg("Your trial takes cards out of the deck for good. Work on a copy.")
    outcomes = [trial(list(deck), rng) for _ in range(2000)]
    if odd := [each for each in outcomes if not any(agrees(each, aces, 0) for aces in range(6))]:
        return msg("Return the number of aces, and not {given}.", given=shown(odd[0]))
    if len(set(outcomes)) == 1:
        return msg(
            "Your trial gave {given} every time. Deal with the rng that it is given, and count the cards of rank 1.",
            given=shown(outcomes[0]),
        )
    if any(trial([2, 3, 4, 6, 9, 11, 13], Random(seed)) for seed in range(30)):
        return msg(
            "Your trial found an ace in a deck that has none. Deal from the argument deck, and count rank 1."
        )
    if max(outcomes) > 2:
        return msg(
            "From a deck with two aces your trial dealt {aces}. A dealt card must leave the deck.",
            aces=int(max(outcomes)),
        )
    if [trial(list(deck), again) for _ in range(100)] != outcomes[:100]:
        return NOT_FROM_RNG
    chances = [comb(2, aces) * comb(5, 5 - aces) / comb(7, 5) for aces in range(3)]
    if not agrees([outcomes.count(aces) / len(outcomes) for aces in range(3)], chances, 0.05):
        return msg(
            "The outcomes come up with the wrong chances. Deal five cards at random, and count those of rank 1."
        )
    return None


def _repeat(repeat: Any) -> Phrase | None:
    if not callable(repeat):
        return NO_FUNCTION
    for times in (4, 1, 30):
        given = repeat(count(1).__next__, times)
        if times > 1 and agrees(given, [1] * times, 0):
            return msg("You made one trial and copied its outcome. Call trial() inside the loop.")
        if isinstance(given, list) and any(map(callable, given)):
            return msg("Your list holds the function itself. Call it, as trial(), to get an outcome.")
        if not agrees(given, list(range(1, times + 1)), 0):
            return msg(
                "For a trial that gives 1, 2, 3 and so on, and times={times}, you returned {given}.",
                times=times,
                given=shown(given),
            )
    return None


_CHANCE = (
    Exercise(
        "ace-chance",
        answer=1 - _NO_ACE,
        tolerance=0.0006,
        mistakes=[
            (_NO_ACE, msg("That is the chance of no ace. You need its opposite.")),
            (5 * 8 / 104, msg("Adding the five chances counts a hand with two aces twice.")),
            (1 - (96 / 104) ** 5, msg("Each card that is dealt leaves one fewer in the deck.")),
            (8 / 104, msg("That is the chance for one card, but a hand has five.")),
            (
                8 * comb(96, 4) / comb(104, 5),
                msg("That is the chance of exactly one ace. Two or more count as well."),
            ),
            (1 - comb(48, 5) / comb(52, 5), msg("That is right for one deck, but the game has two.")),
        ],
        hint=msg(
            "The third card is no ace with the chance 94/102. Go on to the fifth, multiply, and take the opposite."
        ),
        solution="answer = 1 - 96 / 104 * 95 / 103 * 94 / 102 * 93 / 101 * 92 / 100",
    ),
    Exercise(
        "ace-trial",
        judge=_ace_trial,
        hint=msg("rng.sample(deck, 5) is a hand, and a list has the method count."),
        solution="""
            def ace_trial(deck, rng):
                hand = rng.sample(deck, 5)
                return hand.count(1)
        """,
    ),
    Exercise(
        "repeat",
        judge=_repeat,
        hint=msg("Begin with an empty list, and append trial() to it in a loop."),
        solution="""
            def repeat(trial, times):
                outcomes = []
                for _ in range(times):
                    outcomes.append(trial())
                return outcomes
        """,
    ),
    Exercise(
        "next-ace",
        answer=5 / 94,
        tolerance=0.0002,
        mistakes=[
            (8 / 104, msg("That is the chance before you have seen any card.")),
            (8 / 94, msg("An ace that is on the table cannot come from the stock.")),
            (5 / 104, msg("Divide by the cards that you have not seen, and not by all 104.")),
            (6 / 95, msg("There is an ace under the two as well.")),
            (6 / 94, msg("Count the aces again: on the piles, in the centre, and under the two.")),
            (5 / 95, msg("The ace under the two is a card that you know, too.")),
            (
                5 / 51,
                msg(
                    "An unseen ace may also be in a pile or in the other hand. Divide by all the unseen cards."
                ),
            ),
        ],
        hint=msg(
            "Count the cards that you know: your hand, the tops of the piles, and the centre. How many of the rest are aces?"
        ),
        solution="answer = (8 - 3) / (104 - 10)",
    ),
)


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


_EVIDENCE = (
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


NO_SHARE = msg("Give a share from 0 to 1, not a count or a percentage.")
_GAMES = 100_000
_NOTHING_FITS = comb(96, 5) / comb(108, 5)


def _quick_length(answer: Any) -> Phrase | None:
    from hatred_nb.stats.simulation import simulate

    if fault := not_a_number(answer):
        return fault
    miss = abs(float(answer) - simulate("quick", games=_GAMES, seed=0).estimate("turns").value)
    if miss > 5:
        return msg("That is far off. Are the rules quick, and are you counting turns?")
    return msg("Close, but not within half a turn. Play more games.") if miss > 0.5 else None


def _long_games(answer: Any) -> Phrase | None:
    from hatred_nb.stats.simulation import simulate

    if fault := not_a_number(answer):
        return fault
    if (number := float(answer)) > 1:
        return NO_SHARE
    truth = simulate(games=_GAMES, seed=0).estimate(lambda frame: frame.turns > 120).value
    if abs(number - truth) > 0.005:
        return msg(
            "Not within 0.005 of the truth. Count the games of more than 120 turns, and play enough of them."
        )
    return None


def _enough_games(answer: Any) -> Phrase | None:
    if fault := not_a_number(answer):
        return fault
    if (number := float(answer)) < 1:
        return msg("The answer must be a number of games.")
    margin = 1.96 * 0.5 / number**0.5
    if margin > 0.0051:
        return msg("Too few: the interval would still be wider than that.")
    return msg("That is enough, but far fewer would do.") if margin < 0.0045 else None


_SIMULATION = (
    Exercise(
        "quick-length",
        judge=_quick_length,
        hint=msg('Simulate the rules "quick", and estimate "turns".'),
        solution='answer = hn.simulate("quick", games=10_000, seed=1).estimate("turns")',
    ),
    Exercise(
        "long-games",
        judge=_long_games,
        hint=msg("frame.turns > 120 is true or false for each game, and estimate takes such a column."),
        solution="""
            many = hn.simulate("hatred", games=100_000, seed=1)
            answer = many.estimate(many.to_frame().turns > 120)
        """,
    ),
    Exercise(
        "first-play",
        answer=1 - _NOTHING_FITS,
        tolerance=0.0006,
        mistakes=[
            (_NOTHING_FITS, msg("That is the chance that nothing fits. You need its opposite.")),
            (1 - comb(92, 5) / comb(104, 5), msg("With the jokers there are 108 cards.")),
            (1 - comb(96, 5) / comb(104, 5), msg("A joker fits too.")),
            (1 - comb(100, 5) / comb(108, 5), msg("A joker fits too.")),
            (1 - (96 / 108) ** 5, msg("Each card that is dealt leaves one fewer in the deck.")),
            (12 / 108, msg("That is the chance for one card, but a hand has five.")),
        ],
        hint=msg("Of the 108 cards, 8 aces and 4 jokers fit. How many hands hold none of them?"),
        solution="""
            from math import comb

            answer = 1 - comb(96, 5) / comb(108, 5)
        """,
    ),
    Exercise(
        "enough-games",
        judge=_enough_games,
        hint=msg("After n games, a share near a half is known to about 1/√n either way."),
        solution="answer = (1 / 0.005) ** 2",
    ),
)
EXERCISES = (*_CHANCE, *_EVIDENCE, *_SIMULATION)
