import random

import pytest

import hatred_nb as hn
from hatred_nb.bots.asking import ask
from hatred_nb.bots.rng import BotRandom
from hatred_nb.engine.splitmix import SplitMix64
from hatred_nb.session import Session
from tests.engine.test_classic import with_nothing_to_draw
from tests.helpers import played


@pytest.mark.parametrize(
    ("game", "move"),
    [
        (hn.position(hn.Rules(jokers=1), hand="X 8 3", centre="7 9 2 2"), "3 to 3"),
        (hn.position(hn.Rules(jokers=1, any_higher=True), hand="X", centre="7 2"), "X as 8 to 1"),
        (hn.position(hand="9"), "take pile"),
        (hn.position(hand="9", pile=""), "take stock"),
        (played(hn.position(hand="A 2"), "A to 1"), "2 to 1"),
    ],
)
def test_greedy(game, move):
    assert str(ask(hn.bot("greedy"), game)) == move


def test_random_plays_the_move_that_the_generator_picks():
    view = hn.position("easy", hand="2 5 9").view(0)
    for state in range(20):
        assert hn.bot("random")(view, BotRandom(state)) == view.legal_moves[SplitMix64(state).below(12)]
    assert hn.bot("random")(view, random.Random(1)) in view.legal_moves


def numbers_handed_to_a_bot(game):
    drawn = []
    ask(lambda view, rng: drawn.extend([rng.random(), rng.randrange(10**30)]) or view.legal_moves[0], game)
    return drawn


def test_a_bots_numbers_follow_its_seed_and_the_move_but_not_the_deal():
    game = hn.Game(deal=1, starter=0, bot_seed=5)
    first = numbers_handed_to_a_bot(game)
    assert first == numbers_handed_to_a_bot(hn.Game(deal=2, starter=0, bot_seed=5))
    assert first != numbers_handed_to_a_bot(hn.Game(deal=1, starter=0, bot_seed=6))
    assert first != numbers_handed_to_a_bot(played(game, game.legal_moves[0]))


def test_an_unknown_bot_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"no bot “gredy”.*greedy"):
        hn.bot("gredy")


@pytest.mark.slow
def test_a_bot_that_would_play_one_turn_for_ever_is_stopped():
    def circling(view, rng):
        return "X as Q to 1"

    rules = hn.Rules.preset("classic", any_start=True, jokers=1)
    game = with_nothing_to_draw(hn.position(rules, hand="X"))
    session = Session(game, [circling, "greedy"])
    session.advance()
    assert "never ends its turn" in str(session.bot_error)


@pytest.mark.slow
@pytest.mark.parametrize("level", ["steady", "expert"])
def test_a_searching_bot_sees_a_way_of_four_plays_to_its_piles_top(level):
    game = hn.position("classic", hand="9 9 10 J J", pile="7H", centre="3 3", sides="/ KS 4H / / 6H")
    while game.turns == 1 and not game.over:
        game.play(ask(hn.bot(level), game))
    assert game.winner == 0


@pytest.mark.parametrize("level", ["steady", "expert"])
def test_a_searching_bot_takes_a_sure_win(level):
    game = hn.position(hn.Rules(jokers=1), hand="3 X 9", pile="-", centre="2 7")
    while game.turns == 1 and not game.over:
        game.play(ask(hn.bot(level, budget=1), game))
    assert game.winner == 0
