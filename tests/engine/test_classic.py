import random
from collections import Counter

import pytest

import hatred_nb as hn
from hatred_nb.engine.deal import Start
from hatred_nb.engine.game import game_from
from hatred_nb.engine.rules import all_cards
from hatred_nb.engine.splitmix import SplitMix64
from tests.helpers import greedy_game, played, position_of, ranks, refusal, texts

WITH_JOKERS = hn.Rules.preset("classic", jokers=2)


def classic(rules=WITH_JOKERS, **cards):
    return hn.position(rules, **cards)


def changed(game, **fields):
    return game_from(Start(position_of(game)._replace(**fields)))


def with_nothing_to_draw(game):
    """The stock and the cards set aside go under the other player's last side pile."""
    at = position_of(game)
    buried = (*at.sides[1][:3], at.stock + at.set_aside)
    return changed(game, stock=(), set_aside=(), sides=(at.sides[0], buried))


def kinds(game):
    return [event.kind for event in game.view(None).history]


def discard_something(game):
    game.play(game.legal_moves[-1])


def test_skipbo_has_twelve_of_each_number_and_eighteen_wild_cards():
    held = Counter(card.rank % 13 for card in all_cards(hn.Rules.preset("skipbo")))
    assert held == {0: 18} | dict.fromkeys(range(1, 13), 12)


def test_number_faces_are_refused_in_the_hatred_style():
    with pytest.raises(hn.RulesError, match="only up to 12"):
        hn.Rules(faces="numbers")


def test_cards_go_from_the_pile_the_side_piles_and_the_hand():
    game = classic(hand="3H 9S", pile="AS 9C", sides="8D 2D")
    played(game, "pile to 1", "side 1 to 1", "3 to 1")
    view = game.view(0)
    assert (view.centre_ranks, view.pile_sizes[0], texts(view.side_piles[0][0])) == ((3, 0, 0), 1, ["8D"])


def test_moves_are_listed_by_source_and_rank_with_wild_cards_last():
    game = classic(
        hn.Rules(style="classic", jokers=1, centre_piles=1), hand="X K 5", pile="5 9", sides="/ K", centre="4"
    )
    assert texts(game.legal_moves) == [
        *("pile to 1", "side 2 to 1", "5 to 1", "K to 1", "X to 1"),
        *(f"{card} to side {side}" for card in "5KX" for side in range(1, 5)),
    ]


def test_no_play_is_compulsory_and_a_discard_ends_the_turn():
    game = played(classic(hand="AS 9S", pile="AH 5"), "A to side 3")
    assert (game.to_move, game.turns, texts(game.view(1).side_piles[0][2])) == (1, 2, ["AS"])


def test_a_turn_begins_with_a_refill():
    game = played(classic(hand="9S 9H", other_hands="7 7 7 7 7", stock="2 3 4 5 6"), "9 to side 1")
    assert game.view(1).hand_sizes == (1, 5)
    game.play("7 to side 1")
    assert ranks(game.view(0).hand) == [2, 3, 4, 5, 9]


def test_a_run_is_complete_at_the_queen():
    game = played(classic(hand="QS 9", centre="J", stock="..."), "Q to 1")
    assert (game.view(0).centre_ranks[0], len(game.view(0).set_aside)) == (0, 12)


def test_a_king_is_wild():
    assert played(classic(hand="K K 9", centre="6"), "K to 1", "K to 2").view(0).centre_ranks == (7, 1, 0)


def test_a_wild_card_names_its_rank_where_several_fit():
    game = classic(hn.Rules.preset("classic", any_higher=True), hand="9", pile="K 5", centre="6")
    assert "pile as 7 to 1" in str(refusal(game, "pile to 1"))
    assert refusal(game, "pile as K to 1").code == "past-the-end"
    assert played(game, "pile as 10 to 1").view(0).centre_ranks[0] == 10


def test_you_win_the_moment_your_pile_is_empty():
    game = played(classic(hand="9 9 9", pile="AS", sides="5 6"), "pile to 2")
    assert (game.over, game.winner, game.view(0).cards_left) == (True, 0, (0, 20))


def test_playing_out_all_five_cards_refills_at_once_and_the_turn_goes_on():
    game = classic(hand="A 2 3 4 5", stock="6 7 8 9 10 J")
    played(game, *(f"{rank} to 1" for rank in "A2345"))
    assert (game.to_move, ranks(game.view(0).hand)) == (0, [6, 7, 8, 9, 10])


def test_discarding_the_last_card_does_not_refill():
    assert played(classic(hand="9"), "9 to side 1").view(0).hand == ()


def test_a_wild_card_stays_wild_on_a_side_pile():
    game = classic(hand="KS 9", other_hands="9 9 9 9 9", centre="4 8 -")
    assert refusal(game, "K as 5 to side 1").code == "stays-wild"
    played(game, "K to side 1", "9 to side 1")
    assert {"side 1 to 1", "side 1 to 2", "side 1 to 3"} <= set(texts(game.legal_moves))


def test_a_wild_card_is_wild_again_after_a_reshuffle():
    rules = hn.Rules.preset("classic", any_start=True, jokers=1, centre_piles=2)
    game = played(with_nothing_to_draw(classic(rules, hand="X", centre="- 3")), "X as Q to 1")
    assert texts(game.view(0).hand) == ["X"]
    assert played(game, "X to 2").view(0).centre_ranks == (0, 4)


def test_a_stock_that_runs_out_in_mid_refill_is_renewed_from_the_cards_set_aside():
    game = classic(hand="AS", stock="7H 8H")
    aside = position_of(game).set_aside
    view = played(game, "A to 1").view(0)
    renewed = SplitMix64(0).shuffled(aside)
    assert texts(view.hand) == ["7H", "8H", *texts(renewed[:3])]
    assert (position_of(game).stock, view.set_aside) == (renewed[3:], ())
    assert kinds(game) == ["played", "refilled", "reshuffled", "refilled"]


def test_nothing_is_reshuffled_until_a_card_must_be_drawn():
    assert "reshuffled" not in kinds(played(classic(hand="AS", stock="2 3 4 5 6"), "A to 1"))


def test_no_discard_is_demanded_of_an_empty_hand():
    game = played(with_nothing_to_draw(classic(hand="AS", pile="9 9")), "A to 1")
    assert texts(game.legal_moves) == ["end"]
    assert played(game, "end").to_move == 1


def test_the_smallest_pile_wins_after_two_idle_rounds_with_nothing_to_draw():
    game = with_nothing_to_draw(classic(hand="9", pile="9 9 9", other_piles="8 8"))
    for _ in range(3):
        discard_something(game)
    assert not game.over
    discard_something(game)
    assert (game.over, game.winner, game.turns, kinds(game)[-2:]) == (True, 1, 4, ["stuck", "won"])


def test_equal_piles_at_a_stuck_table_are_a_draw():
    game = with_nothing_to_draw(classic(pile="9 9", other_piles="8 8"))
    for _ in range(4):
        discard_something(game)
    assert (game.over, game.winner, game.to_move, kinds(game)[-1]) == (True, None, None, "drawn")
    assert "draw" in repr(game)
    assert "A draw" in game._repr_svg_()
    sampled = game.view(0).sample(random.Random(1))
    assert hn.Game.from_text(sampled.to_text()).over


def test_a_game_is_not_stuck_while_cards_are_played_or_can_be_drawn():
    game = with_nothing_to_draw(classic(hand="9 9 9 9 A", other_hands="8 8 8 8 A"))
    played(game, "9 to side 1", "8 to side 1", "9 to side 1", "A to 1", "8 to side 1")
    played(game, "9 to side 1", "8 to side 1", "9 to side 1")
    assert not game.over
    game = classic(stock="-")  # the rest are set aside
    for _ in range(20):
        discard_something(game)
    assert not game.over


def test_the_game_stops_when_turn_2000_ends():
    game = changed(classic(pile="9 9", other_piles="8 8 8"), turn=1999)
    discard_something(game)
    assert not game.over
    discard_something(game)
    assert (game.over, game.winner, game.turns) == (True, 0, 2000)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("take pile", "no-taking"),
        ("take stock", "no-taking"),
        ("end", "must-discard"),
        ("pile to side 1", "discard-from-hand"),
        ("side 1 to side 2", "discard-from-hand"),
        ("9 to side 5", "no-such-side-pile"),
        ("side 0 to 1", "no-such-side-pile"),
        ("side 2 to 1", "side-pile-empty"),
        ("side 1 to 1", "not-next"),
        ("pile to 2", "ace-starts"),
        ("pile as 3 to 1", "not-wild"),
        ("4 to side 1", "not-in-hand"),
        ("9 to 4", "no-such-centre-pile"),
    ],
)
def test_each_illegal_move_has_its_own_refusal(move, code):
    assert refusal(classic(hand="9", pile="8 8", sides="3 7", centre="2"), move).code == code


def test_messages_name_number_cards_by_their_numbers():
    game = classic("skipbo", hand="QS 5", centre="10")
    assert "waiting for an 11" in str(refusal(game, "12 to 1"))
    assert "Only a 1 can" in str(refusal(game, "12 to 2"))
    assert "do not hold a wild card" in str(refusal(game, "KS to 2"))


def test_a_reshuffle_goes_on_with_the_generator_of_the_deal():
    game = greedy_game("classic", deal=7)
    generator = SplitMix64(7)
    generator.shuffled(all_cards(game.rules))
    generator.below(2)
    replay = hn.Game("classic", deal=7)
    for move in game.moves:
        replay.play(move)
        if "reshuffled" in kinds(replay):
            break
    shuffled = next(event.cards for event in replay.view(None).history if event.kind == "reshuffled")
    stock = position_of(replay).stock
    assert generator.shuffled(shuffled)[-len(stock) :] == stock != shuffled[-len(stock) :]


def test_a_game_from_a_deck_replays_through_its_reshuffles():
    game = greedy_game("classic", deck=SplitMix64(3).shuffled(all_cards(hn.Rules())))
    assert "reshuffled" in kinds(game)
    assert position_of(hn.Game.from_text(game.to_text())) == position_of(game)


def test_no_view_discloses_the_order_after_a_reshuffle():
    start = classic(hand="9", other_hands="8", stock="-")
    one, other = (played(changed(start, generator=state), "9 to side 1") for state in (1, 2))
    assert position_of(one).stock != position_of(other).stock
    assert one.view(0) == other.view(0)


def test_a_sample_takes_its_stock_from_the_cards_that_were_reshuffled():
    game = classic(hand="AS", stock="-")
    aside = Counter(position_of(game).set_aside)
    view = played(game, "A to 1").view(0)
    for seed in range(5):
        assert Counter(position_of(view.sample(random.Random(seed))).stock + view.hand) == aside


def test_position_takes_side_piles_for_every_seat_and_refuses_what_the_style_lacks():
    game = classic(hn.Rules.preset("classic", players=3), sides=["5H 4D"], other_sides=[["2C"], ["", "3C"]])
    assert [[texts(side) for side in own if side] for own in game.view(0).side_piles] == [
        [["5H", "4D"]],
        [["2C"]],
        [["3C"]],
    ]
    for rules, cards, cause in [
        ("hatred", {"sides": "5"}, "side piles"),
        ("classic", {"sides": "2/3/4/5/6"}, "side piles"),
        ("classic", {"centre": "Q"}, "completes it"),
        ("classic", {"pile": "-"}, "already won"),
        ("classic", {"blocked": True}, "never blocked"),
    ]:
        with pytest.raises(hn.RulesError, match=cause):
            hn.position(rules, **cards)
