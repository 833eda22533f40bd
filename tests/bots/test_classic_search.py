"""The planner and the search of the classic style: what they know, what they deal and what they play."""

from collections import Counter
from itertools import chain, islice
from random import Random
from statistics import correlation

import pytest
from hypothesis import given, settings

import hatred_nb as hn
from hatred_nb.bots.asking import ask
from hatred_nb.bots.search import Search, search
from hatred_nb.engine.events import Refilled, Reshuffled
from hatred_nb.fast.classic.knowledge import knowledge
from hatred_nb.fast.classic.search import ClassicDecision
from tests.helpers import greedy_game, played, position_of, random_moves, ranks
from tests.strategies import any_rules, deals

pytestmark = pytest.mark.slow

LEVELS = ["steady", "expert"]
SMALL = hn.Rules.preset("classic", decks=1, jokers=4, pile_size=14, hand_size=3, centre_piles=2)
quickly = settings(max_examples=12)


def greedy_views(rules, deal, every):
    game = hn.Game(rules, deal=deal)
    while not game.over and len(game.moves) < 400:
        if len(game.moves) % every == 0:
            yield game, game.view(game.to_move)
        game.play(ask(hn.bot("greedy"), game))


def sampled(view, seed, hands=None):
    """The ranks in each hand, in each pile (top first) and in the stock of one sample."""
    decision = ClassicDecision(view, view.legal_moves[:1], False, hands)
    decision.outcomes(view.legal_moves[:1], 1, seed, view.seat)
    table, seats = decision.tables[1], range(view.rules.players)
    return (
        [table["hands"][seat, : table["hand_sizes"][seat]].tolist() for seat in seats],
        [table["piles"][seat, : table["pile_sizes"][seat]].tolist()[::-1] for seat in seats],
        table["stock"][: table["stock_size"]].tolist(),
    )


def check_samples(rules, deal, every):
    """Gives how many of the positions came after a reshuffle."""
    reshuffled = 0
    for game, view in greedy_views(rules, deal, every):
        real, known = position_of(game), knowledge(view)
        hands, piles, stock = sampled(view, deal)
        assert sorted(chain(*hands, *piles, stock)) == ranks(chain(*real.hands, *real.piles, real.stock))
        assert sorted(hands[view.seat]) == ranks(view.hand)
        assert [pile[0] for pile in piles] == [card.rank for card in view.pile_tops]
        others = [seat for seat in range(rules.players) if seat != view.seat]
        for in_stock, in_hands in (
            (stock, chain(*(hands[seat] for seat in others))),
            (ranks(real.stock), ranks(chain(*(real.hands[seat] for seat in others)))),
        ):
            assert Counter(in_stock) <= Counter(dict(enumerate(known.drawable)))
            assert Counter(chain(in_stock, in_hands)) >= Counter(dict(enumerate(known.loose)))
        set_aside = None
        for event in view.history:
            if type(event) is Reshuffled:
                set_aside = Counter(ranks(event.cards))
            elif type(event) is Refilled and set_aside:
                set_aside -= Counter(ranks(event.cards or ()))
        if set_aside is not None:
            assert Counter(stock) <= set_aside
            reshuffled += 1
    return reshuffled


@quickly
@given(any_rules("classic"), deals)
def test_a_sample_has_the_right_cards_and_agrees_with_what_is_known(rules, deal):
    check_samples(rules, deal, 23)


@pytest.mark.parametrize("rules", [SMALL, hn.Rules.preset("classic", players=3, decks=2, pile_size=25)])
def test_after_a_reshuffle_the_stock_holds_only_cards_that_were_set_aside(rules):
    assert sum(check_samples(rules, deal, 3) for deal in range(4)) > 30


def test_reshuffled_cards_are_never_dealt_to_a_pile():
    game = hn.position("classic", hand="2", pile="9", stock="", other_hands="5", other_piles="9 ? ? ? ? ?")
    view = played(game, "2 to side 1", "5 to side 1").view(0)
    in_pile = ranks(position_of(game).piles[1][1:])
    dealt = {rank for seed in range(30) for rank in sampled(view, seed)[1][1][1:]}
    assert set(in_pile) <= dealt <= {5, *in_pile}


def test_an_unseen_card_is_as_likely_in_one_place_as_in_another():
    game = hn.position("classic", hand="9", pile="9 2", stock="3 4", other_hands="5", other_piles="9")
    orders = Counter(str(sampled(game.view(0), seed)) for seed in range(1200))
    assert len(orders) == 24 and 25 < min(orders.values()) <= max(orders.values()) < 80


@pytest.mark.parametrize("name", LEVELS)
def test_changing_the_hidden_cards_changes_no_move_and_no_chance(name):
    bot, changed = hn.bot(name, budget=10), 0
    for game, view in greedy_views(SMALL, 2, 2):
        twin = view.sample(Random(len(game.moves)))
        changed += position_of(twin).hands != position_of(game).hands
        other = twin.view(view.seat)
        assert bot(view, Random(1)) == bot(other, Random(1))
        assert search(view, Random(1), budget=3) == search(other, Random(1), budget=3)
    assert changed > 15


@quickly
@given(any_rules("classic"), deals)
def test_they_play_legally_and_give_chances_under_any_rules(rules, deal):
    game = hn.Game(rules, deal=deal, bot_seed=1)
    for _ in islice(random_moves(game, deal, 120), 0, None, 9):
        bot = hn.bot(LEVELS[game.to_move % 2], budget=2)
        assert bot(game.view(game.to_move), Random(deal)) in game.legal_moves
        found = search(game.view(game.to_move), Random(1), budget=1)
        assert all(0 <= one.chance <= 1 for one in found)


def turn_of(name, game):
    while game.to_move == 0:
        game.play(ask(hn.bot(name), game))
    return game


def test_expert_finds_a_long_way_to_the_top_of_its_pile():
    game = hn.position("classic", hand="2 K 6 J J", pile="8", sides="5 3 / 7", centre="A - -")
    assert turn_of("expert", game).winner == 0


@pytest.mark.parametrize("name", LEVELS)
def test_they_keep_back_the_card_that_would_let_the_last_of_a_pile_out(name):
    game = hn.position("classic", hand="5 9 9 J J", pile="Q Q", centre="4 - -", other_piles="6")
    assert turn_of(name, game).view(0).centre_ranks == (4, 0, 0)


def test_expert_spends_a_wild_card_to_build_past_the_last_of_a_pile():
    game = hn.position("classic", hand="K 9 9 J J", pile="Q Q", centre="5 - -", other_piles="6")
    assert turn_of("expert", game).view(0).centre_ranks == (6, 0, 0)


@pytest.mark.parametrize(("pile", "chance"), [("9", 1), ("9 9", 0.5), ("9 9 9", 0)])
def test_a_table_that_sticks_goes_to_the_smaller_pile_and_a_draw_is_worth_half(pile, chance):
    rules = hn.Rules.preset("classic", decks=1, pile_size=5)
    buried = "? " * (48 - len(pile.split()))
    game = hn.position(
        rules,
        hand="",
        pile=pile,
        stock="",
        other_hands="",
        other_piles="8 8",
        sides=buried + "7",
        other_sides="7",
    )
    found = search(played(game, "end", "end").view(0), Random(1), budget=3)
    assert [one.outcomes for one in found] == [(chance,) * 3]


def test_a_position_with_more_cards_than_a_deal_gives_is_played():
    rules = hn.Rules.preset("classic", decks=16)
    game = hn.position(rules, hand="K " * 20 + "5 " * 20, pile="? " * 150, sides="? " * 40)
    assert turn_of("expert", game).view(0).pile_sizes[0] < 150


def test_candidates_share_their_samples_and_the_generator_chooses_them():
    view = hn.position("classic", hand="3 8 J J J", pile="9 ...", centre="2 7 -").view(0)
    found = {str(one.move): one.outcomes for one in search(view, Random(1), budget=50)}
    assert len(set(found["8 to 2"])) > 10
    assert (
        found["8 to 2"]
        == Search(view, heavy=True).play_out([hn.Move.from_text("8 to 2")], 50, Random(1))[0].outcomes
    )
    assert search(view, Random(2), budget=50) != search(view, Random(1), budget=50)


@pytest.mark.parametrize("rules", ["hatred", "classic"])
def test_with_open_hands_the_seats_chances_add_up_to_one(rules):
    game = greedy_game(rules, moves=60, deal=4)
    view, hands = game.view(game.to_move), position_of(game).hands
    opened = Search(view, heavy=True, hands=hands)
    first, second = (opened.play_out([opened.usual], 400, Random(1), seat=seat)[0] for seat in (0, 1))
    assert first.chance + second.chance == pytest.approx(1, abs=0.1) and 0.02 < first.chance < 0.98
    # One seat's figures given for both would add up too, in an even game.
    assert correlation(first.outcomes, second.outcomes) < -0.5
    if rules == "classic":
        assert sampled(view, 1, hands)[0] == [[card.rank for card in hand] for hand in hands]


@pytest.mark.parametrize(("bot", "other", "deals"), [("steady", "greedy", 3), ("expert", "steady", 12)])
def test_each_level_beats_the_one_below(bot, other, deals):
    bots = [hn.bot(bot, budget=20) if bot == "expert" else bot, other]
    assert hn.match("classic", bots, deals=deals, seed=1).win_rate > 0.55
