"""A teacher's file. Its goals are of each kind that has to travel to another version of Python."""

import statistics
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

import hatred_nb as hn

LOWEST = 3


def holds_above(rank):
    def goal(view: hn.View, least=1) -> bool:
        return statistics.median_low(card.rank for card in view.hand) > rank and len(view.hand) >= least

    return goal


class Range(NamedTuple):
    least: int
    most: int


@dataclass(frozen=True)
class HasCards:
    sizes: list = field(default_factory=lambda: [Range(1, 1)])

    def __call__(self, view):
        return HasCards() == self and "sizes" in repr(self) and Range(len(view.hand), 1) in self.sizes


@cache
def twice(count):
    return 2 * count


def has_cards(view, count):
    return twice(len(view.hand)) == 2 * count


position = hn.position(hand="3H 9S", centre="2")
goals = [
    hn.goals.centre_reaches(3) & (lambda view: all(card.rank != LOWEST for card in view.hand)),
    hn.goals.plays("3") & holds_above(LOWEST) & HasCards(),
    partial(has_cards, count=1),
]
say = "Положите тройку {и} </script><b>всё</b>"
hn.Lesson(
    "Three goals", [hn.Step(say=say, position=position, goal=goal, solution=["3 to 1"]) for goal in goals]
)
