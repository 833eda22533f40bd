from random import Random

import numpy as np
import pytest

import hatred_nb as hn
from hatred_nb.coach.comparison import CoachSearch, chance_of, lead_of
from hatred_nb.coach.verdicts import verdict
from tests.coach.games import decisions, king_on_queen, play


@pytest.mark.slow
def test_a_thrown_game_is_a_clear_mistake():
    judged = verdict(king_on_queen().view(0), "end")
    assert (str(judged.best), judged.loss, judged.is_mistake, judged.is_clear) == ("K to 1", 1, True, True)
    assert "king" in judged.reason and "K to 1 was better by 100.0%" in repr(judged)


@pytest.mark.slow
def test_the_best_move_is_no_mistake_in_any_suit_or_on_a_like_pile():
    view = hn.position("classic", hand="9H 9S JD", pile="4C ...", centre="3 8 3").view(0)
    judged = verdict(view, hn.Move.from_text("pile to 3"))
    assert (judged.best, judged.loss, judged.is_mistake, judged.is_clear) == (judged.move, 0, False, False)
    judged = verdict(view, "9S to side 4")
    assert (str(judged.move), judged.best.source, judged.is_mistake) == ("9S to side 4", "pile", True)


@pytest.mark.parametrize(
    ("move", "code"), [("KH to 1", "not-in-hand"), ("J to 2", "not-next"), ("what", "not-a-move")]
)
@pytest.mark.slow
def test_an_illegal_move_is_refused_as_the_game_would(move, code):
    with pytest.raises(hn.IllegalMove) as caught:
        verdict(king_on_queen().view(0), move)
    assert caught.value.code == code


@pytest.mark.slow
def test_a_loss_found_among_many_noisy_candidates_is_not_inflated():
    """With few playouts the race picks wrongly at times, but the loss is what many more playouts make it."""
    excess = []
    for view in (view for deal in (1, 2) for view in decisions(play("easy", ["random"], deal))):
        judged = verdict(view, view.legal_moves[-1], milliseconds=2)
        if judged.is_mistake:
            better, own = CoachSearch(view, ("", "")).play_out([judged.best, judged.move], 1000, Random(0))
            excess.append(judged.loss - lead_of(better, own).size > judged.error)
    assert len(excess) >= 10 and sum(excess) <= 0.2 * len(excess)


def test_intervals_cover_the_truth_95_times_in_100():
    rng, leads, full, dropped = np.random.default_rng(1), 0, 0, 0
    for _ in range(1000):
        cards = rng.random(400)
        ahead, behind = (cards < 0.6) * 1.0, ((cards + 0.1) % 1 < 0.55) * 1.0
        lead, x, y = lead_of(ahead, behind), chance_of(ahead, ahead), chance_of(behind[:100], ahead)
        leads += abs(lead.size - 0.05) <= lead.error
        full += x.low <= 0.6 <= x.high
        dropped += y.low <= 0.55 <= y.high
    assert 930 <= leads <= 975 and 930 <= full <= 975 and dropped >= 930


@pytest.mark.slow
def test_a_move_is_not_blamed_for_what_the_playouts_would_do_next():
    """They would play out the hand and draw the last card of the stock, which loses; but the player may stop."""
    views = decisions(play("easy", ["greedy"], 2))
    turn = [view for view in views if view.turns == 66]
    judged = [verdict(view, view.legal_moves[0]) for view in turn[-5:]]
    assert [x.is_mistake for x in judged].count(True) == 1
    assert [str(x.best) for x in judged if x.is_clear] == ["end"]
