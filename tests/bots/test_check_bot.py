import random

import numpy as np
import pytest

import hatred_nb as hn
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
    assert report and repr(report) == "sound played 3 games with no mistake."
    assert seen == {(hn.View, seat) for seat in range(3)}


def test_a_whole_number_of_games_may_be_written_as_a_float():
    assert "played 2 games" in repr(hn.check_bot("greedy", rules="quick", games=2e0))
    with pytest.raises(ValueError, match="games must be a whole number"):
        hn.check_bot("greedy", games=2.5)
