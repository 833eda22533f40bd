import copy
import pickle
import random
import re
from collections import Counter
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hatred_nb as hn
from hatred_nb.engine.cards import RANK_TEXT
from hatred_nb.engine.rules import all_cards
from tests.helpers import greedy_game, position_of, random_moves, texts
from tests.strategies import any_rules, deals, either_style


def part_played(rules, deal, count):
    game = hn.Game(rules, deal=deal)
    list(random_moves(game, deal, count))
    return game


@pytest.mark.slow
@given(any_rules(), deals)
def test_cards_are_conserved_and_every_game_ends_with_a_winner(rules, deal):
    game, cards = hn.Game(rules, deal=deal), Counter(map(id, all_cards(rules)[: 52 * rules.decks]))
    for _ in random_moves(game, deal, 20_000):
        at = position_of(game)
        found = list(chain(*at.hands, *at.piles, *at.centre, at.stock, at.set_aside))
        assert Counter(id(card) for card in found if card.rank) == cards
        assert len(found) == cards.total() + rules.jokers
    end = game.view(game.winner)
    assert (end.over, end.hand, end.pile_sizes[game.winner]) == (True, (), 0)


@pytest.mark.slow
@given(any_rules("classic"), deals)
def test_classic_cards_are_conserved_and_every_game_ends_with_the_smallest_pile_winning(rules, deal):
    game, cards = hn.Game(rules, deal=deal), Counter(all_cards(rules))
    for count, _ in enumerate(random_moves(game, deal, 100_000)):
        at = position_of(game)
        if count % 7 == 0:
            assert (
                Counter(chain(*at.hands, *at.piles, *at.centre, at.stock, at.set_aside, *chain(*at.sides)))
                == cards
            )
        assert len(at.hand) <= rules.hand_size
    piles = game.view(None).pile_sizes
    smallest = [seat for seat, size in enumerate(piles) if size == min(piles)]
    assert (game.over, game.winner) == (True, smallest[0] if len(smallest) == 1 else None)


@given(either_style, deals)
def test_undo_restores_the_position(rules, deal):
    game = hn.Game(rules, deal=deal)
    before = [(position_of(game), game.view(1), game.legal_moves) for _ in random_moves(game, deal, 150)]
    for expected in reversed(before):
        game.undo()
        assert (position_of(game), game.view(1), game.legal_moves) == expected
    with pytest.raises(hn.IllegalMove, match="nothing to undo"):
        game.undo()


@pytest.mark.slow
@given(either_style, deals, st.integers(0, 600))
def test_saving_and_loading_gives_the_same_game(rules, deal, count):
    dealt = part_played(rules, deal, count)
    sampled = dealt.view(0).sample(random.Random(deal))
    list(random_moves(sampled, deal, 20))
    for game in (dealt, sampled):
        loaded = hn.Game.from_text(game.to_text())
        assert (loaded, position_of(loaded), loaded.to_text()) == (game, position_of(game), game.to_text())


@pytest.mark.slow
@given(either_style, deals, st.integers(0, 200))
def test_a_move_is_refused_exactly_when_it_is_not_listed(rules, deal, count):
    game = part_played(rules, deal, count)
    listed = set(texts(game.legal_moves))
    sources = [*RANK_TEXT, "pile", *(f"side {side}" for side in range(6))]
    wild = ["X", "K", "pile", "side 1", "side 2", "side 3", "side 4"]
    cards = [*sources, *(f"{source} as {rank}" for source in wild for rank in RANK_TEXT[1:])]
    places = [*range(14), *(f"side {side}" for side in range(6))]
    tried = ["end", "take pile", "take stock", *(f"{card} to {to}" for card in cards for to in places)]
    legal = set(filter(game.is_legal, tried))
    assert listed <= legal
    assert {re.sub(r" as \S+", "", move) for move in legal - listed} <= listed  # a needless "as"
    assert {move for move in tried if move in game.legal_moves} == legal


@given(either_style, deals, st.integers(0, 300))
def test_games_that_differ_only_in_hidden_cards_give_equal_views(rules, deal, count):
    game = part_played(rules, deal, count)
    for seat in (0, 1, None):
        view = game.view(seat)
        other = view.sample(random.Random(1))
        assert (other.view(seat), hash(other.view(seat))) == (view, hash(view))
        assert other.view(seat).sample(random.Random(2)) == view.sample(random.Random(2))


def test_a_copy_is_independent_and_a_long_game_pickles():
    game = greedy_game(hn.Rules(players=8), deal=1)
    for twin in (game.copy(), copy.copy(game), pickle.loads(pickle.dumps(game))):
        assert twin == game
        twin.undo()
        assert game.over
        assert not twin.over
