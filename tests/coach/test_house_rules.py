"""The bots and the coach under house rules, and what declines to work under them."""

from random import Random

import pytest

import hatred_nb as hn
from hatred_nb import solver
from hatred_nb.bots import BOTS
from hatred_nb.engine.house_rules import names_for
from tests.engine.test_house_rules import random_rule

pytestmark = pytest.mark.slow  # they need the compiled search


@pytest.mark.parametrize(("style", "salt"), [("hatred", 1), ("hatred", 2), ("classic", 1), ("classic", 2)])
def test_every_bot_and_hint_chooses_an_allowed_move_and_a_review_says_what_it_assumes(style, salt):
    house_rules = [random_rule(salt, 4)] if salt == 1 else names_for(style)
    rules = hn.Rules(style=style, decks=1, jokers=2, pile_size=4, house_rules=house_rules)
    bots = [hn.bot(name, budget=4) if name in ("steady", "expert") else bot for name, bot in BOTS.items()]
    game, rng = hn.Game(rules, deal=salt), Random(1)
    while not game.over:
        view = game.view(game.to_move)
        moves = [bot(view, rng) for bot in bots]
        if len(game.moves) % 3 == 0:
            hint = hn.hint(view, budget=20)
            moves = [hint.move, *dict(hint.chances), *moves]
            assert "without house rules" in hint.reason
        assert all(move in view.legal_moves for move in moves)
        game.play(moves[-1])
    assert "without house rules" in repr(hn.review(game.at(move=12), progress=False))


def test_a_win_that_a_house_rule_forbids_is_not_promised():
    cards = {"hand": "K 9", "pile": "8", "centre": "6 2 2"}
    assert "You can win" in hn.hint(hn.position("classic", **cards).view(0), budget=20).reason
    rules = hn.Rules.preset(
        "classic", house_rules=[lambda view, move: "No." if move.source == "pile" else None]
    )
    assert "You can win" not in hn.hint(hn.position(rules, **cards).view(0), budget=20).reason


def test_the_solver_and_the_compiled_environment_decline_and_the_plain_environment_obeys():
    rules = hn.Rules.preset("quick", house_rules=["stock-first"])
    with pytest.raises(ValueError, match="house"):
        solver.deduced(hn.position(rules, hand="3", pile="4", stock="").view(0))
    with pytest.raises(hn.RulesError, match="gym_env"):
        hn.rl.vector_env(rules)
    env = hn.rl.gym_env(rules)
    mask = env.reset(seed=1)[0]["action_mask"]
    assert mask.any() and not mask[hn.rl.encoding(rules).moves.index("take pile")]
