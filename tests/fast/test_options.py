"""A new option of Rules is never ignored in silence."""

import dataclasses
import inspect
import shutil
from pathlib import Path

import pytest

import hatred_nb as hn
from hatred_nb.engine.rules import CHOICES, OPTIONS, RANGES, SWITCHES, variant_options
from tests.processes import edit, python

USES = """
import random, numpy as np, hypothesis, hatred_nb as hn, strategies
from hatred_nb.coach.classic_reasons import _is_strict
from hatred_nb.coach.hatred_reasons import _kings_are_hard
from hatred_nb.fast.classic.networks import family_of
from hatred_nb.fast.hatred.networks import has_network
from hatred_nb.fast.hatred.simulator import can_use_lockstep
from hatred_nb.fast.styles import play_deals
from hatred_nb.solver import Solver

def attempt(work, *arguments):
    try:
        print(work(*arguments))
    except ValueError as error:
        print(error)

greedy, deals = np.zeros(2, np.uint8), np.zeros(1, np.uint64)
for novelty in (0, 1):
    rules, classic = hn.Rules(novelty=novelty), hn.Rules(style="classic", novelty=novelty)
    view = hn.position(rules, hand="A", pile="", stock="", other_piles="").view(0)
    print(has_network(rules), can_use_lockstep(rules, greedy), _kings_are_hard(view), _is_strict(hn.Game(classic).view(0)))
    attempt(family_of, classic)
    attempt(Solver().winner, view)
for some in (rules, classic):
    attempt(play_deals, some, greedy, deals, deals)
    attempt(hn.bot("expert"), hn.position(some, hand="9 10").view(0), random.Random(1))
    quickly = hypothesis.settings(database=None, derandomize=True, phases=["generate"])
    print(hypothesis.find(strategies.any_rules(some.style), lambda drawn: drawn.novelty, settings=quickly).style)
"""


@pytest.mark.slow
@pytest.mark.parametrize("declared", ['_switch("Novelty")', '_number(0, 3, "Novelty")', "_choice(0, 1)"])
def test_an_added_option_is_drawn_by_the_tests_is_never_plain_and_is_refused_by_compiled_code(
    package, declared
):
    rules = package / "engine/rules.py"
    edit(rules, "\n    def __init__(", f"    novelty: int = {declared}\n\n    def __init__(")
    edit(rules, "**unknown: object", "novelty: int = 0, **unknown: object")
    shutil.copy(Path(__file__).parents[1] / "strategies.py", package.parent)
    lines = python(USES, package.parent)
    assert lines[:4] == ["True True True True", "strict", "0", "False False False False"]
    assert lines[4].startswith("None of the planner's FAMILIES")
    assert lines[5] == "The solver cannot play with novelty."
    refusal = "The simulator and the searching bots cannot play with novelty."
    assert lines[6:] == [refusal, refusal, "hatred", refusal, refusal, "classic"]


def test_each_option_is_an_argument_and_is_of_one_kind():
    assert [*inspect.signature(hn.Rules).parameters] == [*OPTIONS, "house_rules", "unknown"]
    assert sorted([*RANGES, *SWITCHES, *CHOICES, "house_rules"]) == sorted(dataclasses.asdict(hn.Rules()))


def test_sizes_and_looks_leave_the_rules_plain():
    sizes = {"players": 3, "decks": 5, "pile_size": 7, "hand_size": 2, "centre_piles": 9}
    assert variant_options(hn.Rules(style="classic", faces="numbers", **sizes)) == []
    assert variant_options(hn.Rules.preset("easy", jokers=1)) == ["jokers", "any_start", "any_higher"]
    assert variant_options(hn.Rules.preset("easy", jokers=1), apart_from=["any_start"]) == [
        "jokers",
        "any_higher",
    ]
