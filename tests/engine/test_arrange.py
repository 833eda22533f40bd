from itertools import repeat

import pytest

import hatred_nb as hn
from hatred_nb.engine.cards import MAX_CARDS, read_cards
from tests.helpers import position_of, ranks, texts


def test_what_is_not_named_is_filled_the_same_way_each_time():
    game = hn.position(hand="3H 9S JD", centre="2 - - -")
    view = game.view(0)
    assert (texts(view.hand), view.centre_ranks, ranks(view.centre[0])) == (
        ["3H", "9S", "JD"],
        (2, 0, 0, 0),
        [1, 2],
    )
    assert (view.hand_sizes, view.pile_sizes, view.stock_size, view.to_move) == ((3, 5), (20, 20), 54, 0)
    assert game == hn.position(hand=["3H", "9S", "JD"], centre=[2, 0, 0, 0])


def test_cards_may_be_named_loosely():
    at = position_of(hn.position("quick", hand="7 7S ?", pile="KD ...", stock="2C"))
    assert (ranks(at.hand[:2]), len(at.hand), str(at.pile[0]), len(at.pile)) == ([7, 7], 3, "KD", 10)
    assert (len(at.stock), len(at.set_aside)) == (1, 52 - 3 - 10 - 5 - 10 - 1)


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ({"hand": "AS AS AS"}, "A♠ more often than the decks allow: they hold 2"),
        ({"hand": "X"}, "a joker more often"),
        ({"rules": "quick", "hand": "A A", "centre": "3 3 3"}, "an ace more often"),
        ({"rules": "quick", "hand": "? " * 53}, "more cards than the decks hold"),
        ({"centre": "K"}, "completes it"),
        ({"centre": "2 2 2 2 2"}, "these rules have 4"),
        ({"other_hands": ["2", "3"]}, "too many seats"),
        ({"hand": "", "pile": ""}, "already won"),
        ({"hand": "TS"}, "Latin T"),
    ],
)
def test_an_impossible_position_is_refused(cards, cause):
    with pytest.raises(hn.RulesError, match=cause):
        hn.position(**cards)


@pytest.mark.parametrize("blocked", [False, True])
@pytest.mark.parametrize(
    "options", [{}, {"any_start": True}, {"any_higher": True}, {"jokers": 4, "decks": 1}]
)
def test_a_position_is_one_that_a_saved_game_can_hold(options, blocked):
    game = hn.position(hn.Rules(**options), hand="A A A", centre="A 2 9", blocked=blocked)
    assert hn.Game.from_text(game.to_text()) == game


@pytest.mark.parametrize(
    "make",
    [
        read_cards,
        lambda cards: hn.Game(deck=cards),
        *(
            lambda cards, name=name: hn.position("classic", **{name: cards})
            for name in (
                "hand",
                "pile",
                "stock",
                "centre",
                "other_hands",
                "other_piles",
                "sides",
                "other_sides",
            )
        ),
    ],
)
def test_huge_input_is_refused_without_being_read(make):
    def endless():
        yield from repeat("AS", MAX_CARDS + 1)
        pytest.fail("It was read past the limit.")

    for cards in (endless(), "AS " * 100_000, ["AS"] * 100_000):
        with pytest.raises(hn.RulesError, match=r"[Tt]oo many"):
            make(cards)
