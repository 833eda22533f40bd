"""Exercises of the statistics notebook's first part."""

from itertools import count
from math import comb
from random import Random
from typing import Any

from hatred_nb.i18n import Phrase, msg
from hatred_nb.lessons.exercises.expected import NO_FUNCTION, agrees, shown
from hatred_nb.lessons.exercises.kit import Exercise

NOT_FROM_RNG = msg("Use rng for everything random, and not the module random.")
_NO_ACE = comb(96, 5) / comb(104, 5)


def _ace_trial(trial: Any) -> Phrase | None:
    """In so small a deck, a card that is put back soon shows as a third ace."""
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


EXERCISES = (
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
