import random

import numpy as np
import pytest

import hatred_nb as hn
from hatred_nb.bots.checking import _rare_positions
from tests.stats.bots import any_move, interrupted_after


def forgetful(view, rng):
    if not view.has_played:
        return view.legal_moves[0]
    return None


def careless(view, rng):
    return view.legal_moves[view.pile_tops[view.seat].rank * 0]


@pytest.mark.parametrize(
    ("bot", "problem", "words"),
    [
        (forgetful, "none", "returned None"),
        (careless, "exception", "view.pile_tops[view.seat].rank"),
        (lambda view, rng: "end", "illegal", "“end” is refused"),
        (lambda view, rng: "<b>", "illegal", "is not a move"),
        (lambda view, rng: view.hand[0], "illegal", "one of view.legal_moves"),
        (lambda view, rng: view.legal_moves[random.randrange(1)], "randomness", "rng.choice"),
        (lambda view, rng: np.random.default_rng().choice(view.legal_moves), "randomness", "rng.choice"),
        (interrupted_after(9), "interrupted", "interrupted"),
    ],
)
def test_a_mistake_is_found_with_its_position(bot, problem, words):
    report = hn.check_bot(bot)
    assert not report and report.problem == problem
    assert words in repr(report) and repr(report.view) in repr(report)
    assert "<img" in report._repr_html_() and "<b>" not in report._repr_html_()


def test_the_position_repeats_the_mistake():
    with pytest.raises(AttributeError):
        careless(hn.check_bot(careless).view, None)


def test_a_bot_takes_two_arguments():
    assert hn.check_bot(lambda view: view.legal_moves[0]).problem == "signature"


def test_a_sound_bot_passes_and_is_shown_only_views():
    seen = set()

    def sound(view, rng):
        seen.add((type(view), view.seat))
        return str(any_move(view, rng))

    report = hn.check_bot(sound, rules=hn.Rules(players=3, pile_size=3, jokers=2), games=3)
    assert (
        report
        and repr(report)
        == "sound played 3 games under the rules “hatred players=3 jokers=2 pile_size=3” with no mistake."
    )
    assert seen == {(hn.View, seat) for seat in range(3)}


def test_a_whole_number_of_games_may_be_written_as_a_float():
    assert "played 2 games" in repr(hn.check_bot("greedy", rules="quick", games=2e0))
    with pytest.raises(ValueError, match="games must be a whole number"):
        hn.check_bot("greedy", games=2.5)


@pytest.mark.parametrize(
    ("rules", "rare"),
    [
        ("classic", [{"end"}, {"play", "end"}]),
        ("skipbo", [{"end"}, {"play", "end"}]),
        ("hatred", [{"end"}, {"play", "end"}, {"take"}]),
    ],
)
def test_a_bot_meets_every_kind_of_move_however_few_games_it_plays(rules, rare):
    met = []

    def bot(view, rng):
        met.append({move.kind for move in view.legal_moves})
        return view.legal_moves[0]

    assert f"under the rules “{rules}”" in repr(hn.check_bot(bot, rules, games=1))
    assert all(kinds in met for kinds in rare)


@pytest.mark.parametrize("style", ["hatred", "classic"])
@pytest.mark.parametrize(
    "options",
    [
        {"decks": 1, "pile_size": 25, "hand_size": 1},
        {"players": 8, "pile_size": 1, "centre_piles": 1, "any_start": True},
        {"decks": 16, "jokers": 32, "pile_size": 100, "any_higher": True},
    ],
)
def test_the_rare_positions_can_be_set_up_under_any_rules(style, options):
    assert all(game.legal_moves for game in _rare_positions(hn.Rules(style=style, **options)))


def test_a_failure_names_the_rules():
    def never_ends(view, rng):
        return next(move for move in view.legal_moves if move.kind in ("play", "discard"))

    assert repr(hn.check_bot(never_ends, "classic", games=1)).endswith(
        "Legal moves under the rules “classic”: end"
    )
