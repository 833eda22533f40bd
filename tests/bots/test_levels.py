"""The casual bot's rules of thumb."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hatred_nb as hn
from hatred_nb.bots import BOT_TITLES
from hatred_nb.bots.asking import ask
from tests.helpers import played
from tests.processes import python
from tests.strategies import any_rules, deals

casual = hn.bot("casual")


def test_it_stands_between_greedy_and_steady():
    assert list(BOT_TITLES) == ["random", "greedy", "casual", "steady", "expert"]


@pytest.mark.parametrize(
    ("rules", "hand", "stock", "move"),
    [
        ("hatred", "3 4 9 9 9 9 J", "5", "end"),
        ("hatred", "3 4 9 9 9 9 K", "5", "4 to 1"),
        ("hatred", "3 4 9 9 9 9", "5", "4 to 1"),
        ("hatred", "3 4 9 9 9 9 J", "", "4 to 1"),
        ("easy", "3 8", "5", "8 to 2"),
        ("easy", "3 9", "5", "end"),
        ("easy", "3 9", "", "9 to 2"),
    ],
)
def test_when_it_ends_its_turn_early_in_the_hatred_style(rules, hand, stock, move):
    assert ask(casual, played(hn.position(rules, hand=hand, stock=stock, centre="2 7"), "3 to 1")) == move


@pytest.mark.parametrize(
    ("cards", "move"),
    [
        ({"hand": "4 9", "pile": "4 4", "centre": "3"}, "pile to 1"),
        ({"hand": "K 9 9", "pile": "5 5", "centre": "3"}, "K to 1"),  # a wild card bridges the gap
        ({"hand": "K 4 J", "pile": "5 5", "centre": "3"}, "4 to 1"),  # but not where a natural one does
        ({"hand": "J J", "pile": "6 6", "centre": "3", "sides": "5 4"}, "side 1 to 1"),
        ({"hand": "K 9", "pile": "Q Q", "centre": "3"}, "9 to side 1"),  # and is otherwise kept
        ({"hand": "4 9", "pile": "Q Q", "centre": "3", "other_piles": "J J"}, "4 to 1"),
        ({"hand": "4 9", "pile": "Q Q", "centre": "3", "other_piles": "5 5"}, "9 to side 1"),  # no gift
        ({"hand": "9 6", "pile": "3 3", "sides": "Q / 7 / 5"}, "6 to side 2"),
    ],
)
def test_its_rules_of_thumb_in_the_classic_style(cards, move):
    assert ask(casual, hn.position("classic", **{"other_piles": "2 2", **cards})) == move


@pytest.mark.slow
@pytest.mark.parametrize("style", ["hatred", "classic"])
@settings(max_examples=20, deadline=None, derandomize=True)
@given(data=st.data(), deal=deals)
def test_it_plays_legally_under_any_rules(style, data, deal):
    game = hn.Game(data.draw(any_rules(style)), deal=deal)
    while not game.over and len(game.moves) < 300:
        move = casual(game.view(game.to_move), Random(deal))
        assert move in game.legal_moves
        game.play(move)


@pytest.mark.slow
def test_it_beats_greedy_in_the_classic_style_with_no_compiler():
    code = """
import sys, hatred_nb as hn
print(hn.match("classic", ["casual", "greedy"], deals=20, seed=1, jobs=1, progress=False).win_rate)
print("numba" in sys.modules)
"""
    win_rate, compiled = python(code)
    assert float(win_rate) >= 0.9 and compiled == "False"
