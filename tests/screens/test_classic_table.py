import json

import pytest

import hatred_nb as hn
from tests.engine.test_classic import changed, with_nothing_to_draw
from tests.helpers import greedy_game
from tests.pages import Page


def table(rules="classic", opponent="greedy", **cards):
    return Page(hn.Table(hn.position(rules, **cards), opponent=opponent))


def test_one_click_plays_from_the_pile_but_never_discards():
    offers = table(hand="AS 9S", pile="AH 5").state["offers"]
    assert {zone: (offer["click"], offer["quiet"]) for zone, offer in offers.items()} == {
        "pile:0": ("pile to 1", False),
        "hand:0:1": (None, False),
        "hand:0:9": (None, True),
    }
    alone = table(hand="9S", pile="5 5").state["offers"]["hand:0:9"]
    assert (alone["click"], alone["quiet"], len(alone["targets"])) == (None, False, 4)


def test_a_discard_on_a_side_pile_whose_top_fits_asks_first():
    targets = table(hand="9S", sides="AS / 8S").state["offers"]["hand:0:9"]["targets"]
    assert ["question" in options[0] for options in targets.values()] == [True, False, False, False]


@pytest.mark.parametrize(
    ("zone", "onto", "words"),
    [
        ("pile:0", None, "5♣ does not fit"),
        ("side:0:1", None, "8♠ does not fit"),
        ("side:0:1", "side:0:2", "Only a card from your hand"),
        ("stock", None, "refills itself"),
        ("hand:0:9", "centre:1", "Only an ace"),
    ],
)
def test_what_cannot_be_played_says_why(zone, onto, words):
    assert words in table(hand="9S", pile="5C 5", sides="8S").ask("why", zone=zone, onto=onto)["notice"]


def test_every_card_of_a_side_pile_can_be_seen():
    page = table(sides="2S 3S 4S 5S 6S 7S", other_sides="/ 9H")
    assert page.scene["seats"][0]["sides"][0]["more"] == 2
    rows = page.ask("sides")["dialog"]["spread"]
    assert [[face for face, _ in row["cards"]] for row in rows] == [
        ["2S", "3S", "4S", "5S", "6S", "7S"],
        ["9H"],
    ]


def test_kings_and_jokers_are_one_wild_card_among_number_cards():
    page = table("skipbo", hand="KS X QH", centre="10")
    assert [group["cards"] for group in page.scene["seats"][0]["hand"]["groups"]] == [["n12"], ["n0", "n0"]]
    assert len(page.state["offers"]["hand:0:0"]["targets"]["centre:1"]) == 1
    page.move("K to 1", "12 to 1")
    assert [line["text"] for line in page.state["log"]] == [
        "You play a wild card as an 11 on centre pile 1.",
        "You play a 12 on centre pile 1.",
        "Centre pile 1 is complete with a 12, so it is set aside.",
    ]


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_no_suit_or_court_card_is_named_or_drawn_in_a_whole_game_of_number_cards(lang):
    page = Page(hn.Table(hn.Rules.preset("skipbo", pile_size=8), deal=1, lang=lang))
    page.play_out()
    shown = json.dumps(
        [[state["frames"], state["log"], state["prompt"]] for state in page.received if "log" in state],
        ensure_ascii=False,
    )
    assert page.widget.game.over
    assert [
        word
        for word in ("♠", "♥", "queen", "king", " ace", "дам", "корол", "туз", 'S"', 'H"')
        if word in shown
    ] == []


def test_a_refill_through_a_reshuffle_is_shown_step_by_step():
    page = table(hand="AS", stock="7H 8H")
    page.move("A to 1")
    sizes = [
        (frame["scene"]["seats"][0]["hand"]["size"], frame["scene"]["stock"]["size"] > 0)
        for frame in page.state["frames"]
    ]
    assert sizes == [(0, True), (2, False), (2, True), (5, True)]


def test_the_page_hears_nothing_of_the_order_after_a_reshuffle():
    received = []
    for generator in (1, 2):
        game = changed(hn.position("classic", hand="9 9", other_hands="8", stock="-"), generator=generator)
        page = Page(hn.Table(game, seats=["human", "human"]))
        page.ask("lift")
        page.move("9 to side 1")
        received.append(page.received)
    assert received[0] == received[1]


def test_the_end_screen_explains_a_draw():
    game = with_nothing_to_draw(
        hn.position("classic", hand="9 9", other_hands="8 8", pile="9 9", other_piles="8 8")
    )
    page = Page(hn.Table(game))
    page.play_out()
    dialog = page.state["dialog"]
    assert (dialog["title"], dialog["cheer"]) == ("It is a draw", False)
    assert "nothing left to draw" in dialog["text"]
    assert [row[1] for row in dialog["rows"]] == ["2 cards left"] * 2


def test_undo_past_a_new_top_card_of_the_pile_is_assisted_and_past_a_side_card_is_not():
    page = table(pile="AS 9", sides="5 AH")
    for move, assisted in (("side 1 to 1", False), ("pile to 1", True)):
        page.move(move)
        page.ask("undo")
        assert page.widget.game.assisted == assisted


def test_a_replay_says_every_move_of_a_classic_game():
    game = greedy_game(hn.Rules.preset("classic", pile_size=5), deal=2)
    replay = hn.Replay(game, seat="all")
    for move, made in enumerate(game.moves, 1):
        replay.move = move
        assert f"pile {made.to}" in json.loads(replay._state)["prompt"]
