"""The compiled rules of the classic style against the engine's."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import hatred_nb as hn
from hatred_nb.bots.asking import ask
from hatred_nb.engine.events import Drawn, Played, Reshuffled, Stuck
from hatred_nb.fast.classic.layout import DISCARD, END_TURN, HAND, PILE
from hatred_nb.fast.layout import NOBODY, move_of
from hatred_nb.fast.styles import play_deals
from tests.fast.test_simulator import LARGEST, lineups, numbers, policies
from tests.strategies import any_rules, deals

pytestmark = pytest.mark.slow

SHORT_SKIPBO = hn.Rules.preset("skipbo", pile_size=20)


def engine_moves(game, names):
    """Plays the game out, and gives its moves as the simulator logs them."""
    while not game.over:
        game.play(ask(hn.bot(names[game.to_move]), game))
    codes, just_discarded = [], False
    for event in game.view(None).history:
        if type(event) is Played:
            kind = {"hand": HAND, "pile": PILE}.get(event.source) or event.side - 1
            codes.append(move_of(kind, event.card.rank, event.to - 1, event.rank))
        elif event.kind == "discarded":
            codes.append(move_of(DISCARD, event.card.rank, event.to - 1, 0))
        elif event.kind == "ended" and not just_discarded:
            codes.append(END_TURN)
        just_discarded = event.kind == "discarded"
    return codes


def agreed_game(rules, deal, bot_seed, names, starter=None):
    game = hn.Game(rules, deal=deal, bot_seed=bot_seed, starter=starter)
    expected = engine_moves(game, names)
    log = np.zeros(len(expected) + 1, np.int16)
    (outcome,) = play_deals(rules, policies(names), numbers(deal), numbers(bot_seed), starter, log)
    assert log.tolist() == [*expected, 0]
    end = game.view(None)
    winner = NOBODY if game.winner is None else game.winner
    left = sum(size for seat, size in enumerate(end.pile_sizes) if seat != winner)
    stuck = any(type(event) is Stuck for event in end.history)
    assert outcome.tolist() == (game.starter, winner, game.turns, len(game.moves), left, False, stuck)
    return game


@settings(max_examples=60)
@given(any_rules("classic"), deals, deals, lineups, st.none() | st.integers(0, 1))
@example(hn.Rules.preset("classic", **LARGEST, jokers=32), 10**15 - 1, 0, ["random", "greedy"] * 4, None)
def test_simulator_and_engine_agree_move_for_move(rules, deal, bot_seed, names, starter):
    agreed_game(rules, deal, bot_seed, names, starter)


@pytest.mark.parametrize(
    ("rules", "bot", "wanted", "event"),
    [
        (hn.Rules.preset("classic"), "greedy", lambda games: games["turns"] > 100, Reshuffled),
        (hn.Rules.preset("classic"), "random", lambda games: games["winner"] == NOBODY, Drawn),
        (hn.Rules.preset("classic"), "greedy", lambda games: games["stuck"], Stuck),
        (
            hn.Rules.preset("classic", decks=16, pile_size=100, hand_size=1),
            "random",
            lambda games: games["turns"] == 2000,
            Stuck,
        ),
    ],
)
def test_they_agree_on_a_reshuffle_a_draw_a_stuck_table_and_the_last_turn(rules, bot, wanted, event):
    some = numbers(*range(300))
    deal = int(np.flatnonzero(wanted(play_deals(rules, policies([bot] * 2), some, some)))[0])
    assert event in map(type, agreed_game(rules, deal, deal, [bot] * 2).view(None).history)


@pytest.mark.parametrize(
    ("rules", "starter", "turns", "wins"),
    [(hn.Rules.preset("classic"), None, 67_932, 499), (SHORT_SKIPBO, 0, 69_915, 485)],
)
def test_reference_figures(rules, starter, turns, wins):
    some = numbers(*range(1000))
    outcomes = play_deals(rules, policies(["greedy"] * 2), some, some, starter)
    assert (outcomes["turns"].sum(), (outcomes["winner"] == 0).sum()) == (turns, wins)


def test_greedy_self_play_agrees_with_an_outside_program():
    """meesvandongen/skipbot's heuristic14 gave 70.1 turns (SD 18.8) and 49.8% to the starter in 100,000 games."""
    games = 100_000
    frame = hn.simulate(SHORT_SKIPBO, games=games, seed=1, starter=0, progress=False).to_frame()
    # Two samples of that size differ by less than this many SDs 99 times in 100; their figures are rounded.
    allowed = 2.58 * (2 / games) ** 0.5
    assert frame.turns.mean() == pytest.approx(70.1, abs=allowed * 18.8 + 0.05)
    assert frame.turns.std() == pytest.approx(18.8, abs=allowed * 18.8 + 0.05)
    assert (frame.winner == 0).mean() == pytest.approx(0.498, abs=allowed * 0.5 + 0.0005)
