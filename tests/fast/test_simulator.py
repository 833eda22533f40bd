"""The compiled rules against the engine's."""

import numba
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import hatred_nb as hn
from hatred_nb.bots.asking import ask
from hatred_nb.fast import POLICIES
from hatred_nb.fast.hatred.kernels import simulator
from hatred_nb.fast.hatred.layout import END, PLAY, TAKE_PILE, TAKE_STOCK, packed
from hatred_nb.fast.hatred.simulator import can_use_lockstep
from hatred_nb.fast.layout import move_of
from hatred_nb.fast.styles import play_deals
from tests.helpers import position_of
from tests.strategies import any_rules, deals, plain_rules

pytestmark = pytest.mark.slow

LARGEST = {"players": 8, "decks": 16, "pile_size": 90, "hand_size": 13, "centre_piles": 12}
lineups = st.lists(st.sampled_from(list(POLICIES)), min_size=8, max_size=8)


def policies(names):
    return np.array([POLICIES[name] for name in names], np.uint8)


def numbers(*values):
    return np.array(values, np.uint64)


def engine_moves(game, names):
    """Plays the game out, and gives its moves as the simulator logs them."""
    others = {"end": END, "take pile": TAKE_PILE, "take stock": TAKE_STOCK}
    codes = []
    while not game.over:
        move, at = ask(hn.bot(names[game.to_move]), game), position_of(game)
        if move.kind == "play":
            counts_as = move.rank or move.as_rank or at.fitting_ranks(at.centre_ranks[move.to - 1])[0]
            codes.append(move_of(PLAY, move.rank, move.to - 1, counts_as))
        else:
            codes.append(others[str(move)])
        game.play(move)
    return codes


@settings(max_examples=60)
@given(any_rules(), deals, deals, lineups, st.none() | st.integers(0, 1))
@example(hn.Rules(**LARGEST, jokers=32, any_higher=True), 10**15 - 1, 0, ["random", "greedy"] * 4, None)
@example(hn.Rules(**LARGEST, jokers=32), 1, 1, ["random", "greedy"] * 4, None)
def test_simulator_and_engine_agree_move_for_move(rules, deal, bot_seed, names, starter):
    game = hn.Game(rules, deal=deal, bot_seed=bot_seed, starter=starter)
    expected, log = engine_moves(game, names), np.zeros(20_000, np.int16)
    (outcome,) = play_deals(rules, policies(names), numbers(deal), numbers(bot_seed), starter, log)
    assert log[: outcome["moves"]].tolist() == expected
    end = game.view(None)
    left = sum(end.hand_sizes + end.pile_sizes)
    assert outcome.tolist() == (
        game.starter,
        game.winner,
        game.turns,
        len(expected),
        left,
        end.blocked,
        False,
    )


@numba.njit
def play_out(tables, seats, bot_seed, log):
    simulator.play_out(tables[0], seats, bot_seed, log)


@given(any_rules(), deals, lineups, st.integers(1, 120))
def test_a_playout_goes_on_from_any_point_of_a_game(rules, deal, names, made):
    game = hn.Game(rules, deal=deal, bot_seed=5)
    expected = engine_moves(game, names)
    made = min(made, len(expected) - 1)
    for _ in range(len(expected) - made):
        game.undo()
    tables, log = packed(position_of(game), made), np.zeros(len(expected) + 1, np.int16)
    play_out(tables, policies(names), np.uint64(5), log)
    assert log[made:].tolist() == [*expected[made:], 0]


@settings(max_examples=40)
@given(plain_rules, st.integers(0, 10**14), st.integers(1, 600), st.none() | st.integers(0, 1))
@example(hn.Rules(**LARGEST), 0, 300, None)
@example(hn.Rules(decks=16, pile_size=100, centre_piles=1), 0, 300, None)
@example(hn.Rules(decks=1, pile_size=25, hand_size=1), 0, 300, None)
def test_games_in_step_end_as_they_do_one_by_one(rules, first, count, starter):
    greedy, some = policies(["greedy"] * rules.players), numbers(*range(first, first + count))
    assert can_use_lockstep(rules, greedy)
    one_by_one = play_deals(rules, greedy, some, some, starter, log=np.zeros(0, np.int16))
    assert play_deals(rules, greedy, some, some, starter).tolist() == one_by_one.tolist()


@pytest.mark.parametrize(
    ("rules", "turns", "wins"),
    [
        (hn.Rules(), 107_678, 517),
        (hn.Rules.preset("quick"), 47_365, 527),
        (hn.Rules.preset("easy"), 64_102, 479),
        (hn.Rules(jokers=4), 106_534, 486),
        (hn.Rules(players=3), 164_594, 340),
    ],
)
def test_reference_figures(rules, turns, wins):
    some = numbers(*range(1000))
    outcomes = play_deals(rules, policies(["greedy"] * rules.players), some, some)
    assert (outcomes["turns"].sum(), (outcomes["winner"] == 0).sum()) == (turns, wins)
    assert rules != hn.Rules() or not outcomes["blocked"].any()
