import pytest

from hatred_nb import Rules, position
from tests.helpers import played, ranks, refusal, texts

JOKERS = Rules(jokers=4)


def test_only_an_ace_fits_an_empty_centre_pile():
    assert texts(position(hand="AS 2S KS").legal_moves) == ["A to 1", "A to 2", "A to 3", "A to 4"]


@pytest.mark.parametrize("suit", "SHDC")
def test_the_next_rank_fits_whatever_its_suit(suit):
    assert texts(position(hand=f"5S 6S 7{suit} 8S", centre="6H").legal_moves) == ["7 to 1"]


def test_any_start_widens_only_the_empty_case():
    assert texts(position(Rules(any_start=True, centre_piles=2), hand="9S", centre="6 -").legal_moves) == [
        "9 to 2"
    ]


def test_any_higher_widens_only_the_other_case():
    assert texts(position(Rules(any_higher=True), hand="5S 6S 9S", centre="6").legal_moves) == ["9 to 1"]


def test_a_joker_stands_for_the_rank_that_fits_and_keeps_it():
    game = played(position(JOKERS, hand="X 8S 7S", centre="6"), "X to 1")
    assert game.view(1).centre_ranks[0] == 7
    assert texts(game.legal_moves) == ["8 to 1", "end"]


def test_where_several_ranks_fit_the_player_names_one():
    game = position(Rules(jokers=1, any_higher=True, centre_piles=2), hand="X", centre="J Q")
    assert texts(game.legal_moves) == ["X as Q to 1", "X as K to 1", "X to 2"]
    assert game.is_legal("X as K to 2")
    assert played(game, "X as Q to 1").view(0).centre_ranks == (12, 12)


def test_the_centre_piles_are_shared():
    game = played(position(hand="AS", other_hands="2H"), "A to 3", "end")
    assert texts(game.legal_moves) == ["2 to 3"]


def test_a_run_that_reaches_the_king_is_set_aside_for_good():
    game = position(hand="KS AS", centre="Q 5 5 5")
    stock = game.view(0).stock_size
    view = played(game, "K to 1").view(0)
    assert (view.centre[0], ranks(view.set_aside), view.stock_size) == ((), list(range(1, 14)), stock)
    assert texts(game.legal_moves) == ["A to 1", "end"]


def test_a_king_that_starts_a_centre_pile_finishes_it():
    assert played(position("easy", hand="KS"), "K to 1").view(0).centre_ranks == (0, 0, 0, 0)


def test_you_must_play_if_a_card_fits_and_a_joker_always_does():
    assert {move.kind for move in position(JOKERS, hand="X 9S", centre="2 3 4 5").legal_moves} == {"play"}


@pytest.mark.parametrize(
    ("pile", "stock", "legal"),
    [
        ("5", "6", ["take pile", "take stock"]),
        ("5", "", ["take pile"]),
        ("", "6", ["take stock"]),
        ("", "", ["end"]),
    ],
)
def test_otherwise_you_take_one_card_as_you_choose_if_there_is_any(pile, stock, legal):
    assert texts(position(hand="9S", pile=pile, stock=stock).legal_moves) == legal


def test_a_taken_card_that_fits_must_be_played():
    assert texts(played(position(hand="9S", stock="3C", centre="2"), "take stock").legal_moves) == ["3 to 1"]


def test_a_taken_card_that_does_not_fit_stays_in_the_hand_and_only_end_passes_the_turn():
    game = played(position(hand="9S 9D", pile="5C"), "take pile")
    assert (ranks(game.view(0).hand), game.to_move, texts(game.legal_moves)) == ([5, 9, 9], 0, ["end"])
    assert (played(game, "end").to_move, game.turns) == (1, 2)


def test_hands_have_no_limit():
    game = played(position(hand="5 6 7 8 9 " * 8, pile="KS"), "take pile")
    assert len(game.view(0).hand) == 41


def test_once_you_have_played_you_may_go_on_or_stop():
    assert texts(played(position(hand="3S 4S", centre="2"), "3 to 1").legal_moves) == ["4 to 1", "end"]


def test_if_you_played_you_refill_when_the_turn_ends():
    game = played(position(hand="AS 9S 9H", stock="2C 3C 4C 5C"), "A to 1")
    assert len(game.view(0).hand) == 2
    assert texts(played(game, "end").view(0).hand) == ["9S", "9H", "2C", "3C", "4C"]


def test_the_refill_goes_as_far_as_the_stock_lasts():
    assert texts(played(position(hand="AS", stock="2C"), "A to 1", "end").view(0).hand) == ["2C"]


def test_there_is_no_refill_without_a_play_nor_for_a_full_hand():
    assert len(played(position(hand="9S", pile="5C ?"), "take pile", "end").view(0).hand) == 2
    assert len(played(position(hand="A 9 9 9 9 9 9"), "A to 1", "end").view(0).hand) == 6


def test_the_top_of_your_pile_may_fit_and_be_out_of_reach():
    game = position(hand="AS", pile="3C", centre="2")
    assert not game.is_legal("take pile")
    assert not played(game, "A to 2").is_legal("take pile")


def test_you_win_the_moment_your_pile_and_hand_are_empty():
    game = played(position(hand="AS", pile=""), "A to 1")
    assert (game.over, game.winner, game.to_move, game.legal_moves, game.turns) == (True, 0, None, (), 1)
    assert game.view(0).stock_size > 0


def test_an_empty_hand_or_pile_alone_does_not_win():
    assert not played(position(hand="AS", pile="9S"), "A to 1").over
    assert not played(position(hand="AS 9S", pile=""), "A to 1").over


def stuck(**changes):
    cards = {
        "hand": "9S",
        "pile": "",
        "stock": "",
        "centre": "3",
        "other_hands": ["9H", "9D"],
        "other_piles": ["", ""],
    }
    return position(Rules(players=3), **cards | changes)


def test_if_every_player_in_a_row_passes_the_centre_is_set_aside_and_any_card_may_start():
    game = played(stuck(), "end", "end")
    assert not game.view(0).blocked
    view = played(game, "end").view(0)
    assert (view.blocked, view.centre_ranks, view.history[-1].kind) == (True, (0, 0, 0, 0), "blocked")
    assert played(game, "9 to 1").winner == 0


def test_any_card_may_start_a_centre_pile_from_then_on():
    game = played(stuck(hand="9S 5S"), "end", "end", "end", "9 to 1", "end")
    assert texts(game.legal_moves) == ["9 to 2", "9 to 3", "9 to 4"]


def test_taking_a_card_breaks_the_row_of_passes():
    game = played(stuck(other_piles=["JC", ""]), "end", "take pile", "end", "end", "end")
    assert not game.view(0).blocked
    assert played(game, "end").view(0).blocked


def test_a_rank_plays_the_card_held_longest_unless_a_suit_is_named():
    assert texts(played(position(hand="AD 9S AH AC"), "A to 1").view(0).hand) == ["9S", "AH", "AC"]
    assert texts(played(position(hand="AD 9S AH AC"), "AC to 1").view(0).hand) == ["AD", "9S", "AH"]


def test_legal_moves_come_in_a_fixed_order_with_no_suit():
    game = played(position(Rules(jokers=1, centre_piles=3), hand="X 6S 3H 3D 2C", centre="5 2 A"), "2 to 3")
    assert texts(game.legal_moves) == ["3 to 2", "3 to 3", "6 to 1", "X to 1", "X to 2", "X to 3", "end"]


REFUSALS = [
    ({"hand": "AS 9S"}, "take pile", "must-play", "Your A♠ fits"),
    ({"hand": "AS 9S"}, "end", "end-before-play", "must play"),
    ({"hand": "9S"}, "end", "must-take", "Take a card from your pile or the stock"),
    ({"hand": "AS 9S"}, "A to 1, take stock", "take-after-play", "end your turn"),
    ({"hand": "9S", "pile": "8S ?"}, "take pile, take pile", "take-twice", "only one card"),
    ({"hand": "9S", "pile": ""}, "take pile", "pile-empty", "Take a card from the stock"),
    ({"hand": "9S", "stock": ""}, "take stock", "stock-empty", "top card of your pile"),
    ({"hand": "AS"}, "7 to 1", "not-in-hand", "do not hold a seven"),
    ({"hand": "AS"}, "AH to 1", "not-in-hand", "do not hold A♥"),
    ({"hand": "AS"}, "A to 5", "no-such-centre-pile", "from 1 to 4"),
    ({"hand": "AS"}, "A to 0", "no-such-centre-pile", "from 1 to 4"),
    ({"hand": "9S"}, "9 to 1", "ace-starts", "Only an ace"),
    ({"hand": "9S", "centre": "7"}, "9 to 1", "not-next", "waiting for an eight"),
    ({"rules": "easy", "hand": "7S", "centre": "7"}, "7 to 1", "not-higher", "higher than a seven"),
    ({"rules": JOKERS, "hand": "X", "centre": "7"}, "X as 9 to 1", "not-next", "an eight"),
    ({"rules": Rules.preset("easy", jokers=1), "hand": "X"}, "X to 2", "name-the-rank", "X as A to 2"),
    ({"hand": "9S"}, "9 as A to 1", "not-wild", "Only a wild card"),
    ({"pile": "AS"}, "pile to 1", "play-from-pile", "from the hand"),
    ({"hand": "9S"}, "9 to side 1", "no-side-piles", "no side piles"),
    ({"hand": "9S"}, "side 1 to 1", "no-side-piles", "no side piles"),
    ({"hand": "AS", "pile": ""}, "A to 1, end", "game-over", "new game"),
]


@pytest.mark.parametrize(("cards", "moves", "code", "words"), REFUSALS)
def test_each_illegal_move_has_its_refusal_and_changes_nothing(cards, moves, code, words):
    *before, move = moves.split(", ")
    game = played(position(**cards), *before)
    assert not game.is_legal(move)
    error = refusal(game, move)
    assert error.code == code
    assert words in str(error)
