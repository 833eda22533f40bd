"""A teacher's file. Its goals are of each kind that has to travel to another version of Python."""

import statistics
from functools import partial

import hatred_nb as hn

LOWEST = 3


def holds_above(rank):
    def goal(view: hn.View, least=1) -> bool:
        return statistics.median_low(card.rank for card in view.hand) > rank and len(view.hand) >= least

    return goal


def has_cards(view, count):
    return len(view.hand) == count


position = hn.position(hand="3H 9S", centre="2")
goals = [
    hn.goals.centre_reaches(3) & (lambda view: all(card.rank != LOWEST for card in view.hand)),
    hn.goals.plays("3") & holds_above(LOWEST),
    partial(has_cards, count=1),
]
say = "Положите тройку {и} </script><b>всё</b>"
hn.Lesson(
    "Three goals", [hn.Step(say=say, position=position, goal=goal, solution=["3 to 1"]) for goal in goals]
)
