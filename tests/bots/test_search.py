"""The search behind steady and expert: what it knows, what it deals and what it plays."""

import subprocess
import sys
from collections import Counter
from itertools import chain, islice
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

import hatred_nb as hn
from hatred_nb.bots import BOTS, bot_name
from hatred_nb.bots.asking import ask
from hatred_nb.bots.search import FULL_BUDGET_UP_TO, Candidate, Search, candidate_moves, search
from hatred_nb.engine.deal import Start
from hatred_nb.engine.game import game_from
from hatred_nb.fast.hatred.knowledge import knowledge
from hatred_nb.fast.hatred.search import Playouts, publics_of
from tests.helpers import greedy_game, played, position_of, random_moves, ranks
from tests.strategies import any_rules, deals

LEVELS = ["steady", "expert"]
quickly = settings(max_examples=15, deadline=None, derandomize=True)


def can_hold(masks, cards):
    """Whether each card can be given a mask that allows it. The strictest mask has the first choice."""
    cards = sorted(cards, key=lambda rank: sum(not mask >> rank & 1 for mask in masks))
    for mask in masks:
        allowed = [rank for rank in cards if not mask >> rank & 1]
        if not allowed:
            return False
        cards.remove(allowed[0])
    return not cards


def hidden(ranks_held, known_cards):
    return list((Counter(ranks_held) - Counter(ranks(known_cards))).elements())


def agrees(known, game, viewer):
    return all(
        can_hold(known.barred[seat], hidden(ranks(hand), known.hands[seat]))
        for seat, hand in enumerate(position_of(game).hands)
        if seat != viewer
    )


@quickly
@given(any_rules(), deals)
def test_what_is_inferred_for_certain_is_true(rules, deal):
    game = hn.Game(rules, deal=deal)
    for _ in islice(random_moves(game, deal, 400), 0, None, 7):
        assert agrees(knowledge(game.view(0), trusting=False), game, 0)


@pytest.mark.parametrize("blocked", [False, True])
def test_what_is_inferred_is_true_in_a_game_set_up_in_mid_play(blocked):
    game = hn.position(centre="3 5 7 9", other_hands="A A K", blocked=blocked)
    for _ in random_moves(game, 1):
        assert agrees(knowledge(game.view(0), trusting=False), game, 0)


@quickly
@given(any_rules(), deals)
def test_greedy_is_rightly_trusted_to_hold_nothing_back(rules, deal):
    game = hn.Game(rules, deal=deal)
    while not game.over and len(game.moves) < 300:
        if len(game.moves) % 7 == 0:
            known = knowledge(game.view(0), trusting=True)
            assert agrees(known, game, 0) and not any(known.holds_back[1:])
        game.play(game.legal_moves[0])


def test_whoever_had_to_take_held_no_card_that_fitted():
    game = hn.position(hand="9", pile="9 9", other_hands="5 6 7", other_piles="8 8")
    played(game, "take pile", "end", "take stock")
    no_ace_or_joker = 0b11
    assert knowledge(game.view(0), trusting=False).barred[1] == [no_ace_or_joker] * 3 + [0]


def test_a_player_who_stops_early_is_trusted_until_the_card_is_played():
    game = hn.position(hand="9", pile="9 9", other_hands="A 2 7 7 7 7", other_piles="8 8")
    played(game, "take pile", "end", "A to 1", "end")
    assert knowledge(game.view(0), trusting=True).barred[1] == [0b111] * 5
    assert knowledge(game.view(0), trusting=False).barred[1] == [0] * 5
    known = knowledge(played(game, "take pile", "end", "2 to 1").view(0), trusting=True)
    assert known.holds_back[1] and known.barred[1] == [0] * 4


def sampled(view, known, seed):
    """The ranks in each hand, in each pile and in the stock of one sample."""
    playouts = Playouts(view, known)
    playouts.winners(view.legal_moves[:1], 1, seed)
    table, seats = playouts.tables[1], range(view.rules.players)
    return (
        [np.repeat(range(14), table["held"][seat]).tolist() for seat in seats],
        [table["cards"][table["pile"][seat] : table["pile_end"][seat]].tolist() for seat in seats],
        table["cards"][table["stock"] : table["stock_end"]].tolist(),
    )


@pytest.mark.slow
@quickly
@given(any_rules(), deals)
def test_a_sample_has_the_right_cards_and_agrees_with_what_is_known(rules, deal):
    game = hn.Game(rules, deal=deal)
    for _ in islice(random_moves(game, deal, 400), 0, None, 23):
        view, real = game.view(game.to_move), position_of(game)
        known = knowledge(view, trusting=False)
        hands, piles, stock = sampled(view, known, deal)
        assert sorted(chain(*hands, *piles, stock)) == ranks(chain(*real.hands, *real.piles, real.stock))
        assert (tuple(map(len, hands)), tuple(map(len, piles))) == (view.hand_sizes, view.pile_sizes)
        for seat in range(rules.players):
            assert piles[seat][: len(known.piles[seat])] == [card.rank for card in known.piles[seat]]
            assert can_hold(known.barred[seat], hidden(hands[seat], known.hands[seat]))


@pytest.mark.slow
def test_an_unseen_card_is_as_likely_in_one_place_as_in_another():
    game = hn.position(hand="A", pile="", stock="2 3 4", other_hands="5", other_piles="")
    view = game.view(0)
    known = knowledge(view, trusting=False)._replace(unseen=[0, 0, 1, 1, 1, 1] + [0] * 8)
    orders = Counter(str(sampled(view, known, seed)) for seed in range(1200))
    assert len(orders) == 24 and 25 < min(orders.values()) <= max(orders.values()) < 80


@pytest.mark.slow
@quickly
@given(any_rules(), deals)
def test_a_greedy_playout_ends_as_that_sample_does_on_the_engine(rules, deal):
    game = greedy_game(rules, moves=deal % 40, deal=deal)
    if game.over:
        game.undo()
    view = game.view(game.to_move)
    known, moves = knowledge(view, trusting=False), view.legal_moves[-3:]
    hands, piles, stock = sampled(view, known, deal)

    def cards(some):
        return tuple(hn.Card(rank, "S" if rank else "") for rank in some)

    start = position_of(game)._replace(
        hands=tuple(map(cards, hands)), piles=tuple(map(cards, piles)), stock=cards(stock)
    )
    for move, winners in zip(moves, Playouts(view, known).winners(moves, 1, deal), strict=True):
        twin = played(game_from(Start(start)), move)
        while not twin.over:
            twin.play(twin.legal_moves[0])
        assert winners == [twin.winner]


@pytest.mark.slow
@pytest.mark.parametrize("name", LEVELS)
def test_it_keeps_back_the_queen_that_would_let_the_last_king_out(name):
    game = hn.position(hand="9 Q J", pile="", stock="", centre="J 8", other_hands="10 K", other_piles="")
    played(game, "9 to 2")
    chances = {str(found.move): found.chance for found in search(game.view(0), Random(1), budget=5)}
    assert chances == {"Q to 1": 0, "end": 1}
    assert str(ask(hn.bot(name), game)) == "end"


@pytest.mark.slow
@pytest.mark.parametrize("name", LEVELS)
def test_changing_the_hidden_cards_changes_no_move_and_no_chance(name):
    game, bot, changed = hn.Game(hn.Rules(jokers=2), deal=3), hn.bot(name, budget=10), 0
    for _ in random_moves(game, 3, 150):
        view = game.view(game.to_move)
        twin = view.sample(Random(len(game.moves)))
        changed += position_of(twin).hands != position_of(game).hands
        other = twin.view(view.seat)
        assert bot(view, Random(1)) == bot(other, Random(1))
        assert search(view, Random(1), budget=5) == search(other, Random(1), budget=5)
    assert changed > 100


@pytest.mark.slow
def test_candidates_are_distinct_and_share_their_samples():
    view = hn.position(hand="3 3 8 K", centre="2 2 7").view(0)
    found = search(view, Random(1), budget=1200, heavy=False)
    assert [str(one.move) for one in found] == ["3 to 1", "8 to 3"]
    # A seat with a king goes on to play the other cards, so the order makes no difference to any sample.
    assert found[0].outcomes == found[1].outcomes and len(found[0].outcomes) == 1200
    assert 0.2 < found[0].chance < 0.8
    assert found != search(view, Random(2), budget=1200, heavy=False)


def test_a_view_with_no_move_is_refused():
    with pytest.raises(ValueError, match="no move to choose"):
        hn.bot("expert")(hn.position().view(1), Random(1))


@pytest.mark.slow
def test_the_work_is_bounded_under_the_largest_rules():
    rules = hn.Rules(
        players=8,
        decks=16,
        jokers=32,
        pile_size=90,
        hand_size=13,
        centre_piles=12,
        any_start=True,
        any_higher=True,
    )
    view = hn.position(rules, hand="X 2 3 4 5 6 7 8 9 10 J Q K", centre="A 2 3 4 5 6 7 8 9 10 J -").view(0)
    found = search(view, Random(1), budget=300)
    assert len(found) == len(candidate_moves(view)) > 150
    assert 0 < sum(len(one.outcomes) for one in found) * 850 <= 300 * FULL_BUDGET_UP_TO


@pytest.mark.slow
@quickly
@given(any_rules(), deals)
def test_they_play_legally_under_any_rules(rules, deal):
    game = hn.Game(rules, deal=deal, bot_seed=1)
    while not game.over and len(game.moves) < 250:
        move = hn.bot(LEVELS[game.to_move % 2], budget=2)(game.view(game.to_move), Random(deal))
        assert move in game.legal_moves
        game.play(move)


@pytest.mark.slow
@pytest.mark.parametrize("name", LEVELS)
def test_they_pass_the_check_and_keep_their_names(name):
    assert hn.check_bot(name, rules="quick", games=2)
    assert hn.bot(name) is BOTS[name]
    assert bot_name(hn.bot(name)) == bot_name(hn.bot(name, budget=7)) == name


@pytest.mark.parametrize("budget", [0, -1, 10**6, 2.5, True, "9"])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(ValueError, match="budget must be a whole number from 1 to"):
        hn.bot("expert", budget=budget)


@pytest.mark.parametrize("name", ["greedy", "random"])
def test_a_bot_that_does_not_search_takes_no_budget(name):
    with pytest.raises(ValueError, match=f"{name} does not search.*steady.*expert"):
        hn.bot(name, budget=5)


def chances_against_greedy(rules, heavy):
    views = [game.view(game.to_move) for game in (hn.Game(rules, deal=deal) for deal in range(30))]
    return sum(search(view, Random(1), budget=100, heavy=heavy)[0].chance for view in views) / len(views)


@pytest.mark.slow
def test_the_trained_policy_beats_greedy_play_and_is_left_out_where_it_would_not():
    assert chances_against_greedy("hatred", True) > 0.62 > 0.55 > chances_against_greedy("hatred", False)
    three = hn.Rules(players=3)
    assert chances_against_greedy(three, True) == chances_against_greedy(three, False)


VARIANTS = [hn.Rules(jokers=4), hn.Rules(any_start=True), hn.Rules(any_higher=True), hn.Rules.preset("easy")]


@pytest.mark.slow
@pytest.mark.parametrize("rules", VARIANTS)
def test_each_variant_has_a_policy_that_beats_greedy_play(rules):
    assert chances_against_greedy(rules, True) > chances_against_greedy(rules, False) + 0.05


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [*VARIANTS, hn.Rules.preset("easy", decks=3, jokers=32, hand_size=13, centre_piles=12)]
)
def test_the_policys_move_is_always_one_of_the_candidates(rules):
    game = hn.Game(rules, deal=1)
    for _ in random_moves(game, 1, 200):
        if not game.over:
            decision = Search(game.view(game.to_move), heavy=True)
            assert decision.usual in decision.moves


@pytest.mark.slow
@pytest.mark.parametrize("deal", range(6))
def test_a_playout_keeps_up_with_what_everybody_knows(deal):
    game = hn.Game(hn.Rules(jokers=2), deal=deal)
    view = game.view(game.to_move)
    known = knowledge(view, trusting=False)
    hands, piles, stock = (np.array(some) for some in sampled(view, known, deal))
    playouts = Playouts(view, known)
    playouts.winners(view.legal_moves[:1], 1, deal)

    def cards(some):
        return tuple(hn.Card(int(rank), "S" if rank else "") for rank in some)

    start = position_of(game)._replace(
        hands=tuple(map(cards, hands)), piles=tuple(map(cards, piles)), stock=cards(stock)
    )
    twin = game_from(Start(start))
    while not twin.over:
        twin.play(twin.legal_moves[0])
    followed = publics_of(knowledge(twin.view(0), trusting=False))[0]
    for name in ("left", "shown", "hidden", "single_plays"):
        assert playouts.publics[1][name].tolist() == followed[name].tolist()


@pytest.mark.slow
def test_a_move_that_only_luck_favours_does_not_replace_the_usual_one(monkeypatch):
    view = played(hn.position(hand="A 2 K"), "A to 1").view(0)

    def choice(usual, other):
        def play_out(self, moves, samples, rng):
            return [Candidate(moves[0], usual), Candidate(moves[1], other)]

        monkeypatch.setattr(Search, "play_out", play_out)
        return str(hn.bot("steady", budget=20)(view, Random(1)))

    assert choice((1,) * 9 + (0,) * 11, (0,) * 9 + (1,) * 11) == "2 to 1"
    assert choice((1,) * 6 + (0,) * 14, (0,) * 6 + (1,) * 14) == "end"


@pytest.mark.slow
def test_other_processes_play_the_same_games():
    bots = [hn.bot("expert", budget=5), "steady"]
    one, two = (hn.match("quick", bots, deals=2, seed=1, jobs=jobs, progress=False) for jobs in (1, 2))
    assert [one.game(row) for row in range(4)] == [two.game(row) for row in range(4)]
    assert not hn.tournament("quick", bots, deals=1, seed=1, progress=False).forfeits


@pytest.mark.slow
def test_nothing_heavy_is_loaded_before_the_first_real_decision():
    code = """
import random, sys, hatred_nb as hn
for hand in ("A 9", "9"):
    hn.bot("expert", budget=9)(hn.position(hand=hand).view(0), random.Random(1))
    print(len({"numpy", "numba"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["0", "2"]
