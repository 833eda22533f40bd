import pytest

import hatred_nb as hn
from hatred_nb.engine.rules import all_cards
from hatred_nb.engine.splitmix import SplitMix64
from tests.helpers import deck_starting, position_of, texts

SMALL = hn.Rules(decks=1, jokers=1, pile_size=2, hand_size=1)


def test_deal_seven():
    assert texts(SplitMix64(7).shuffled(all_cards(hn.Rules()))[:6]) == ["KD", "2C", "6D", "AC", "6H", "8D"]
    game = hn.Game(deal=7)
    assert (game.dealer, game.starter, game.to_move, game.turns) == (0, 0, 0, 1)


def test_the_dealer_is_drawn_by_lot_or_named():
    assert {hn.Game(hn.Rules(players=3), deal=deal).dealer for deal in range(30)} == {0, 1, 2}
    assert hn.Game(deal=7, dealer=1).dealer == 1


def test_naming_the_dealer_or_the_starter_does_not_change_the_shuffle():
    by_lot, named = position_of(hn.Game(deal=7)), position_of(hn.Game(deal=7, dealer=1, starter=1))
    assert (named.stock, named.piles[::-1], named.hands[::-1]) == (by_lot.stock, by_lot.piles, by_lot.hands)


def test_cards_go_one_at_a_time_from_the_seat_after_the_dealer_piles_first():
    dealt = position_of(hn.Game(SMALL, deck=deck_starting(SMALL, "AS 2S 3S 4S 5S 6S 7S 8S")))
    assert [texts(pile) for pile in dealt.piles] == [["4S", "2S"], ["3S", "AS"]]
    assert [texts(hand) for hand in dealt.hands] == [["6S"], ["5S"]]
    assert texts(dealt.stock[:2]) == ["7S", "8S"]


@pytest.mark.parametrize(
    ("top", "starter", "shown"),
    [
        ("2S 3S 9S 4S", 1, [["4S"], ["9S"]]),
        ("2S 3S AS 4S", 0, [["4S"], ["AS"]]),
        ("2S 3S 9S 9H", 0, [["9H", "3S"], ["9S", "2S"]]),
        ("2S 3S X QS", 1, [["QS"], ["X"]]),
        ("2S 3S X KS", 0, [["KS", "3S"], ["X", "2S"]]),
    ],
    ids=["highest top", "ace is low", "tie goes down", "joker beats queen", "joker ties king"],
)
def test_the_opening_comparison_finds_the_starter_in_public(top, starter, shown):
    game = hn.Game(SMALL, deck=deck_starting(SMALL, top))
    assert game.to_move == starter
    for seat in (0, 1, None):
        assert [texts(cards) for cards in game.view(seat).history[0].shown] == shown


def test_only_the_tied_players_show_more_cards():
    rules = hn.Rules(players=3, pile_size=2)
    game = hn.Game(rules, deck=deck_starting(rules, "KS 2S 3S 4S 9S 9H"))
    assert (game.starter, [len(cards) for cards in game.view(0).history[0].shown]) == (0, [2, 1, 2])


@pytest.mark.parametrize("dealer", [0, 1])
def test_if_whole_piles_tie_the_first_after_the_dealer_starts(dealer):
    assert hn.Game(SMALL, deck=deck_starting(SMALL, "2S 2H 9S 9H"), dealer=dealer).starter == 1 - dealer


def test_naming_the_starter_skips_the_comparison():
    game = hn.Game(deal=7, starter=1)
    assert (game.to_move, len(game.view(0).history)) == (1, 0)


def test_the_top_of_every_pile_lies_face_up():
    game = hn.position(hand="9S", pile="5C 6C", other_piles="QD")
    game.play("take pile")
    assert texts(game.view(1).pile_tops) == ["6C", "QD"]


def test_a_deal_at_random_has_a_number_that_repeats_it():
    game = hn.Game()
    assert hn.Game(deal=game.deal) == game != hn.Game(deal=10**15 - 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"deal": -1}, "deal must be"),
        ({"deal": 10**15}, "deal must be"),
        ({"dealer": 2}, "dealer must be"),
        ({"starter": "0"}, "starter must be"),
        ({"deck": deck_starting(SMALL, ""), "deal": 1}, "not both"),
        ({"deck": [*deck_starting(SMALL, "")[1:], "KD"]}, "Missing: AS. Extra: KD"),
        ({"deck": ["1Z"]}, "“1Z” is not a card"),
    ],
)
def test_a_bad_deal_is_refused(arguments, cause):
    with pytest.raises(hn.RulesError, match=cause):
        hn.Game(SMALL, **arguments)
