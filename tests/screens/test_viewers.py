"""Whose hand a table shows, and what may be asked of it."""

import json

import pytest

import hatred_nb as hn
from hatred_nb.screens.protocol import REQUESTS, dispatch
from hatred_nb.screens.table.controls import table_screen
from hatred_nb.screens.table.viewers import Owner, SharedSeat, Spectator
from hatred_nb.session import Session
from tests.helpers import greedy_game
from tests.pages import Page, ScreenPage, buttons_in

HIDDEN = {"hand": "9S", "pile": "5C 8D", "stock": "4S 3D", "other_hands": "JD", "other_piles": "6C 7H"}


def page_of(session, viewer):
    return ScreenPage(lambda context: table_screen(session, viewer, context))


def test_a_guest_cannot_ask_for_the_deal():
    screen = table_screen(Session(hn.Game(deal=7), ["human", "human"]), SharedSeat(1))
    assert dispatch({"do": "deal"}, screen.routes()).refused


@pytest.mark.parametrize(
    "sent",
    [{"do": "__init__"}, {"do": ["move"]}, "move", {"do": "move", "move": 5}, {"do": "pace", "value": True}],
)
def test_an_unknown_or_misshapen_request_is_an_error(sent):
    answer = dispatch(sent, table_screen(Session(hn.Game(deal=7), ["human", "human"]), Owner()).routes())
    assert (answer.refused, answer.fault, "request" in str(answer.notice)) == (True, True, True)


@pytest.mark.parametrize("viewer", [SharedSeat(1), Spectator()], ids=["seat", "onlooker"])
def test_nothing_that_a_guest_may_send_moves_for_another_or_shows_a_hidden_card(viewer):
    session = Session(game := hn.position(**HIDDEN), ["human", "human"])
    page = page_of(session, viewer)
    for name in REQUESTS:
        for value in (True, 0, "all"):
            page.ask(name, value=value, move="take pile", zone="hand:0:9", text=hn.Game().to_text(), data=b"")
    assert (session.game is game, game.moves, session.auto_forced) == (True, (), False)
    assert [card for card in ("9S", "8D", "4S", "3D", "7H") if card in json.dumps(page.received)] == []
    assert {button["request"]["do"] for button in buttons_in(page.state)} == {"rules", "pace", "lang"}


def test_a_guest_may_ask_for_the_deal_once_the_game_is_over():
    page = page_of(Session(greedy_game("quick", deal=7), ["human", "human"]), SharedSeat(1))
    assert page.ask("deal")["dialog"]["copy"] == "7"


def test_two_tables_with_a_seat_each_make_a_game_for_two():
    game = hn.position(**HIDDEN)
    first, second = (Page(hn.Table(game, seat=seat)) for seat in (0, 1))
    assert second.move("take pile") == {"refused": True}
    first.move("take stock")
    assert [(page.state["status"], page.state["curtain"]) for page in (first, second)] == [
        ("waiting", None),
        ("your-move", None),
    ]
    assert [seat["name"] for seat in second.scene["seats"]] == ["You", "Player 1"]
    assert ("JD" in json.dumps(first.received), "4S" in json.dumps(second.received)) == (False, False)
    first.ask("new")
    assert second.widget.game is first.widget.game is not game


def test_a_seat_with_an_opponent_faces_that_bot_and_a_bot_given_first_is_the_opponent():
    page = Page(hn.Table("quick", deal=7, seat=1, opponent="random"))
    assert ([seat["name"] for seat in page.scene["seats"]], page.widget.game.to_move) == (
        ["You", "Random bot"],
        1,
    )
    assert Page(hn.Table(hn.bot("random"))).scene["seats"][1]["name"] == "Random bot"
    with pytest.raises(ValueError, match="seat must be a whole number from 0 to 1"):
        hn.Table(seat=2)


def test_a_closed_table_is_drawn_no_more():
    page = Page(hn.Table(game := hn.Game(deal=7)))
    page.widget.close()
    game.play("take pile")
    assert len(page.received) == 1


@pytest.mark.parametrize(
    ("rules", "seats", "auto"),
    [
        (hn.Rules(players=3, jokers=6), ["human"] * 3, False),
        (hn.Rules(players=3, pile_size=5), ["human", "greedy", "human"], True),
        (hn.Rules.preset("classic", pile_size=5), ["human"] * 2, False),
    ],
    ids=["three", "forced", "classic"],
)
def test_at_one_device_an_open_hand_is_never_shown_while_another_is_named_or_moves(rules, seats, auto):
    page = Page(hn.Table(rules, deal=11, seats=seats, auto_forced=auto))
    page.play_out()
    frames = [frame for state in page.received for frame in state.get("frames", ())]
    shown = [(frame, seat) for frame in frames for seat in frame["scene"]["seats"] if seat["hand"]["groups"]]
    assert len(shown) > 20
    for frame, holder in shown:
        others = [seat for seat in frame["scene"]["seats"] if seat is not holder]
        assert not any(
            seat["active"] or seat["name"] in frame["title"] + frame.get("text", "") for seat in others
        )


def test_a_resigned_game_is_over_at_the_table():
    text = (
        hn.Game(deal=7)
        .to_text()
        .replace("deal: 7", 'deal: 7\nresigned: 1\nname 1: "Ann"\nseats: human, human')
    )
    page = Page(hn.Table(hn.Game.from_text(text), seat=0))
    assert (page.state["status"], page.state["dialog"]["title"]) == ("over", "You win!")
    assert (page.state["dialog"]["text"].startswith("Ann resigns."), page.move("take pile")) == (
        True,
        {"refused": True},
    )
