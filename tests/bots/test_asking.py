"""A whole game between bots is the game that asking them move by move gives."""

import copy
import pickle
from random import Random

import pytest
from hypothesis import given, settings

import hatred_nb as hn
from hatred_nb.bots import asking
from hatred_nb.bots.asking import BotError, ask, play_out
from hatred_nb.bots.rng import BotRandom, bot_key, rng_for
from hatred_nb.engine.game import start_of
from tests.engine.test_classic import with_nothing_to_draw
from tests.helpers import position_of
from tests.strategies import deals, either_style


def keeping(seen):
    def bot(view, rng):
        seen.append((view, rng.random()))
        return rng.choice([view.legal_moves[0], str(rng.choice(view.legal_moves[:2])).upper()])

    return bot


@pytest.mark.slow
@settings(max_examples=15)
@given(either_style, deals)
def test_bots_are_handed_the_same_views_and_numbers_and_a_kept_view_never_changes(rules, deal):
    game, asked, handed = hn.Game(rules, deal=deal, bot_seed=5), [], []
    end, moves, _ = play_out(start_of(game), [keeping(handed)] * rules.players, 5)
    while not game.over:
        game.play(ask(keeping(asked), game))
    assert (end, len(moves), len(handed)) == (position_of(game), len(asked), len(asked))
    some = slice(None, None, 1 + len(asked) // 30)
    assert handed[some] == asked[some]


def test_a_turn_that_never_ends_is_stopped_at_the_same_move(monkeypatch):
    def circling(view, rng):
        calls.append(view)
        return "X as Q to 1"

    monkeypatch.setattr(asking, "MAX_TURN_MOVES", 50)
    rules, calls = hn.Rules.preset("classic", any_start=True, jokers=1), []
    game = with_nothing_to_draw(hn.position(rules, hand="X"))
    with pytest.raises(BotError, match=r"turn 1\. The bot circling never ends its turn"):
        play_out(start_of(game), [circling] * 2, 0)
    assert len(calls) == 50


@pytest.mark.parametrize("twin", [lambda rng: rng, copy.copy, lambda rng: pickle.loads(pickle.dumps(rng))])
def test_a_generator_that_has_not_drawn_yet_is_that_of_its_key(twin):
    def draws(rng):
        return rng.gauss(), rng.gauss(), rng.getrandbits(100), rng.getrandbits(0), rng.choice(range(9))

    assert draws(twin(rng_for(5, 1, 30))) == draws(BotRandom(bot_key(5, 1, 30)))


@pytest.mark.parametrize("forced", range(4))
def test_choices_of_one_item_use_up_as_many_numbers_as_ever(forced):
    for move_count in range(20):
        lazy, plain = rng_for(5, 1, move_count), BotRandom(bot_key(5, 1, move_count))
        assert [lazy.choice("a") for _ in range(forced)] == [Random.choice(plain, "a") for _ in range(forced)]
        assert (copy.copy(lazy).random(), lazy.getstate()) == (copy.copy(plain).random(), plain.getstate())
