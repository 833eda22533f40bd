import random

import pytest

import hatred_nb as hn
from hatred_nb.engine.game import tags
from tests.helpers import greedy_game


@pytest.mark.parametrize("rules", ["quick", "classic"])
def test_a_game_at_each_move_and_at_the_start_of_each_turn(rules):
    whole, game, begun = greedy_game(rules, deal=7), hn.Game(rules, deal=7), set()
    for made, move in enumerate(whole.moves):
        assert whole.at(move=made).view(1) == game.view(1)
        if game.turns not in begun:
            assert whole.at(turn=game.turns) == game
            begun.add(game.turns)
        game.play(move)
    assert whole.at(move=len(whole.moves)) == whole


def test_it_is_a_game_of_its_own_that_nobody_has_resigned():
    whole = greedy_game("quick", deal=7, moves=20, bot_seed=5)
    tags(whole).resigned, text = 0, whole.at(move=20).to_text()
    earlier = whole.at(turn=3)
    earlier.play(earlier.legal_moves[-1])
    assert (whole.at(move=20).to_text(), tags(whole).resigned, earlier.bot_seed) == (text, 0, 5)


def test_a_game_that_began_in_mid_play_keeps_its_numbers_of_turns():
    game = greedy_game(deal=7).at(turn=10).view(0).sample(random.Random(1))
    assert game.at(turn=10) == game
    with pytest.raises(hn.RulesError, match="from 10 to 10, not 9"):
        game.at(turn=9)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "either a turn or a move"),
        ({"turn": 1, "move": 1}, "either a turn or a move"),
        ({"turn": 0}, "turn must be a whole number from 1 to"),
        ({"turn": 99}, "turn must be"),
        ({"move": 21}, "move must be a whole number from 0 to 20"),
        ({"move": "A to 1"}, "move must be"),
    ],
)
def test_a_moment_that_the_game_never_had_is_refused(options, cause):
    with pytest.raises(hn.RulesError, match=cause):
        greedy_game(deal=7, moves=20).at(**options)
