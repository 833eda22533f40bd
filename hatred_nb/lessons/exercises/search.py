"""Exercises of the notebook on how the computer thinks."""

from math import comb
from random import Random
from typing import Any

from hatred_nb.engine.arrange import position
from hatred_nb.i18n import Phrase, msg
from hatred_nb.lessons.exercises.checking import NO_FUNCTION, Exercise, agrees, shown


def _chance_holds(chance_holds: Any) -> Phrase | None:
    if not callable(chance_holds):
        return NO_FUNCTION
    # Of the 45 cards that this seat has not seen, none is a nine, and four are kings. The other hand is
    # large, so that the mean number of kings in it is far from the chance of any.
    game = position(
        "quick", hand="9S 9H 9D 9C 4S", pile="2S ...", other_piles="3S ...", other_hands="? " * 10
    )
    view = game.view(0)
    for rank, left in ((9, 0), (13, 4)):
        given, right = chance_holds(view, rank, Random(0)), 1 - comb(45 - left, 10) / comb(45, 10)
        if not agrees(given, right, 0.06):
            return msg(
                "With the hand {hand} against ten hidden cards, and rank={rank}, you gave {given}, but the chance is about {right}.",
                hand=" ".join(map(str, view.hand)),
                rank=rank,
                given=shown(given),
                right=shown(round(right, 2)),
            )
    return None


def _chance_ahead(first: float, second: float, guesses: int, lead: int) -> float:
    """Returns the chance that the second move wins at least ``lead`` more playouts than the first."""

    def chance(share: float, wins: int) -> float:
        return comb(guesses, wins) * share**wins * (1 - share) ** (guesses - wins)

    return sum(
        chance(first, one) * chance(second, other)
        for one in range(guesses + 1)
        for other in range(one + lead, guesses + 1)
    )


EXERCISES = (
    Exercise(
        "chance-holds",
        judge=_chance_holds,
        hint=msg("The other hand in one guess is view.sample(rng).view(1 - view.seat).hand."),
        solution="""
            def chance_holds(view, rank, rng):
                hits = 0
                for _ in range(1000):
                    hand = view.sample(rng).view(1 - view.seat).hand
                    hits += any(card.rank == rank for card in hand)
                return hits / 1000
        """,
    ),
    Exercise(
        "fooled",
        answer=_chance_ahead(0.55, 0.5, 10, 1),
        tolerance=0.02,
        mistakes=[
            (_chance_ahead(0.55, 0.5, 10, 0), msg("Leave out the ties: in a tie the first move is kept.")),
            (
                1 - _chance_ahead(0.55, 0.5, 10, 1),
                msg("That is how often the search is right. You need its opposite."),
            ),
        ],
        hint=msg(
            "rng.random() < 0.55 is true 55 times in 100. Count ten of those for each move, and repeat 10,000 times."
        ),
        solution="""
            import random

            rng = random.Random(1)
            fooled = 0
            for _ in range(10_000):
                better = sum(rng.random() < 0.55 for _ in range(10))
                worse = sum(rng.random() < 0.50 for _ in range(10))
                fooled += worse > better
            answer = fooled / 10_000
        """,
    ),
    Exercise(
        "cautious",
        cases=[
            (({"J to 1": 3, "end": 7}, 2), "end"),
            (({"J to 1": 6, "end": 7}, 2), "J to 1"),
            (({"J to 1": 5, "end": 7}, 2), "J to 1"),
            (({"2 to 1": 1, "7 to 2": 5, "9 to 3": 8, "end": 7}, 3), "9 to 3"),
            (({"take pile": 9, "take stock": 2}, 0), "take pile"),
        ],
        mistakes=[
            (
                lambda tally, margin: max(tally, key=tally.get),
                msg("A small lead may be noise, so use the margin."),
            )
        ],
        hint=msg(
            "The usual move is list(tally)[0], and the best is max(tally, key=tally.get). Compare their wins."
        ),
        solution="""
            def cautious(tally, margin):
                usual, best = list(tally)[0], max(tally, key=tally.get)
                return best if tally[best] - tally[usual] > margin else usual
        """,
    ),
)
