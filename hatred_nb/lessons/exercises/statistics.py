"""Exercises of the statistics notebook. A simulated answer is held to a larger simulation of our own."""

from math import comb
from typing import Any

from hatred_nb.i18n import Phrase, msg
from hatred_nb.lessons.exercises.expected import not_a_number
from hatred_nb.lessons.exercises.kit import Exercise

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


EXERCISES = (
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
