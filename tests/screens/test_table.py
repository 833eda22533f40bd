import gc
import json
import weakref
from functools import partial

import pytest

import hatred_nb as hn
from hatred_nb.engine.game import start_of
from hatred_nb.engine.rules import all_cards
from hatred_nb.engine.splitmix import SplitMix64
from tests.helpers import greedy_game, texts
from tests.pages import Page


def table_at(**cards):
    return Page(hn.Table(hn.position(**cards)))


def log_of(page):
    return [line["text"] for line in page.state["log"]]


def test_a_whole_game_ends_on_the_end_screen():
    page = Page(hn.Table(deal=7))
    page.play_out()
    assert page.widget.game == greedy_game(deal=7)
    ending, turns = page.state["dialog"], page.widget.game.turns
    margin = max(page.widget.game.view(None).cards_left)
    assert (page.state["status"], page.state["offers"]) == ("over", {})
    assert f" {margin} card" in ending["text"] and f"lasted {turns} turns" in ending["text"]
    assert [button["label"] for button in ending["buttons"]] == ["Play again", "Review", "Share"]
    assert page.press("Share")["dialog"]["message"].endswith(f"{turns} turns · rules=hatred deal=7")


def test_the_opening_comparison_is_the_first_frame_even_when_a_bot_starts():
    state = Page(hn.Table(hn.Game(deal=7, dealer=1))).state
    assert state["opening"]
    assert [row["best"] for row in state["frames"][0]["comparison"]["rows"]] == [False, True]
    assert len(state["frames"]) > 1


def test_a_turn_that_only_takes_is_one_click_and_the_reply_comes_frame_by_frame():
    page = table_at(hand="9S", pile="5C ...", other_hands="AH 2H 9H 9D JD JS JC")
    page.move("take pile")
    assert [frame["text"] for frame in page.state["frames"] if "text" in frame] == [
        "5♣ does not fit, so it stays in the hand.",
        "Greedy bot plays A♥ on centre pile 1.",
        "Greedy bot plays 2♥ on centre pile 1.",
    ]
    assert (page.state["frames"][-1]["title"], page.widget.game.to_move) == ("Your turn", 0)


def test_one_click_plays_a_card_unless_there_is_a_real_choice():
    offers = table_at(rules=hn.Rules(jokers=1), hand="AS 3S X", centre="2 2").state["offers"]
    assert [offers[f"hand:0:{rank}"]["click"] for rank in (1, 3, 0)] == ["A to 3", "3 to 1", None]
    assert [len(options) for options in offers["hand:0:0"]["targets"].values()] == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("zone", "onto", "words"),
    [
        (
            "hand:0:9",
            None,
            "9♠ does not fit: the centre is waiting for an ace or a three. Play a card that fits.",
        ),
        ("hand:0:3", "centre:2", "Only an ace"),
        ("pile:0", None, "Your 3♠ fits"),
        ("pile:0", "centre:1", "never straight from the pile"),
        ("end", None, "must play"),
        ("centre:1", None, "Play a card that fits."),
    ],
)
def test_clicking_what_cannot_be_played_says_why(zone, onto, words):
    assert words in table_at(hand="3S 9S", centre="2").ask("why", zone=zone, onto=onto)["notice"]


def test_a_finished_run_is_shown_landing_and_then_explained():
    page = table_at(hand="KS AS", centre="Q")
    page.move("K to 1")
    landing, swept = page.state["frames"]
    assert (landing["scene"]["centre"][0]["top"], swept["scene"]["centre"][0]["top"]) == ("KS", None)
    assert "complete with a king" in swept["notice"]


def test_a_blocked_table_is_explained():
    page = table_at(hand="9S 5S", pile="", stock="", centre="3", other_hands="9H", other_piles="")
    assert "table was blocked" in page.state["frames"][-1]["notice"]
    assert page.state["status"] == "your-move"


def test_a_move_made_on_an_old_revision_is_ignored():
    page = table_at(hand="AS AH AD")
    revision = page.state["revision"]
    for _ in range(2):
        page.ask("move", move="A to 1", revision=revision)
    page.ask("move", move="A to 2", revision=revision)
    assert texts(page.widget.game.moves) == ["AS to 1"]


def test_forced_moves_play_themselves_up_to_a_real_choice():
    page = table_at(hand="AS 2S 9S")
    page.ask("auto", value=True)
    assert texts(page.widget.game.moves) == ["AS to 1"]


def test_undo_goes_back_to_the_last_decision_and_is_assisted_only_past_a_revealed_card():
    page = table_at(hand="AS 2S 9S")
    game = page.widget.game
    page.move("A to 1")
    page.ask("undo")
    assert (game.moves, game.assisted, page.state["side"]["main"][1]["disabled"]) == ((), False, True)
    page.move("A to 1", "2 to 1")
    assert game.turns == 3
    page.ask("undo")
    assert (texts(game.moves), game.assisted) == (["AS to 1"], True)
    assert hn.Game.from_text(game.to_text()).assisted


def test_a_random_bot_repeats_its_choices_after_an_undo_and_a_reload():
    table = hn.Table(hn.Game("easy", deal=3, starter=0), opponent="random")
    reloaded = Page(hn.Table(hn.Game.from_text(table.game.to_text())))
    page = Page(table)
    page.play_out()
    first = table.game.copy()
    for _ in range(5):
        page.ask("undo")
    page.play_out()
    reloaded.play_out()
    assert table.game == first == reloaded.widget.game


def test_new_game_and_same_deal_again():
    page = Page(hn.Table(hn.Game("quick", deal=7, dealer=1), opponent="random"))
    start = start_of(page.widget.game)
    page.play_out()
    page.ask("again")
    assert (start_of(page.widget.game), page.widget.game.over) == (start, False)
    page.ask("new")
    assert page.widget.game.deal != 7
    assert (page.widget.game.rules, page.scene["seats"][1]["name"]) == (
        hn.Rules.preset("quick"),
        "Random bot",
    )


def test_a_downloaded_game_uploads_with_its_seats_and_a_bad_one_leaves_the_table_alone():
    source = Page(hn.Table(hn.Rules(players=3), seats=["random", "human", "greedy"], deal=5))
    source.move(str(source.widget.game.legal_moves[0]))
    text = source.ask("download")["download"]["text"]
    page = Page(hn.Table(deal=1))
    before = page.widget.game
    assert "Line 2" in page.ask("upload", data=text.replace("players", "payers").encode())["notice"]
    assert page.widget.game is before
    page.ask("upload", data=text.encode("utf-16"))
    assert (page.widget.game, page.scene) == (source.widget.game, source.scene)


def test_a_move_or_an_undo_from_a_cell_is_drawn_and_answered():
    page = table_at(hand="9S", pile="5C ...")
    page.widget.game.play("take pile")
    assert (page.widget.game.turns, log_of(page)[0]) == (3, "You take 5♣ from your pile.")
    page.widget.game.undo()
    assert (page.widget.game.moves, log_of(page)) == ((), [])


def test_two_tables_are_apart_unless_they_share_a_game():
    first, other = Page(hn.Table(deal=7)), Page(hn.Table(deal=7, lang="ru"))
    second = Page(hn.Table(first.widget.game, lang="ru"))
    first.move("take pile")
    assert (second.widget.game.turns, other.widget.game.turns) == (3, 1)
    assert len(log_of(second)) == len(log_of(first)) > len(log_of(other))
    assert (first.scene["seats"][0]["name"], second.scene["seats"][0]["name"]) == ("You", "Вы")


def test_hot_seat_keeps_each_hand_behind_a_curtain():
    game = hn.position(hand="9S", pile="5C ?", stock="4S ?", other_hands="JD", other_piles="6C ?")
    page = Page(hn.Table(game, seats=["human", "human"]))
    assert page.state["curtain"]
    assert "9S" not in json.dumps(page.received)
    page.move("take pile")
    assert game.moves == ()
    page.ask("lift")
    page.move("take stock")
    assert (page.state["frames"][-1]["title"], log_of(page)) == (
        "Player 2’s turn",
        ["Player 1 takes a card from the stock."],
    )
    assert [seat["hand"]["groups"] for seat in page.scene["seats"]] == [None, None]
    assert "JD" not in json.dumps(page.received)
    page.ask("lift")
    assert "JD" in json.dumps(page.state)
    assert "9S" not in json.dumps(page.state)


def test_bots_alone_play_to_the_end():
    assert hn.Table("quick", seats=["greedy", "greedy"], deal=2).game == greedy_game("quick", deal=2)


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda view, rng: 1 / 0, "ZeroDivisionError"),
        (lambda view, rng: None, "returned “None”"),
        (lambda view, rng: "K to 1", "returned “K to 1”"),
    ],
)
def test_a_failing_bot_is_reported_and_the_game_is_kept(bot, words):
    page = Page(hn.Table(hn.position(hand="9S", pile="5C ..."), opponent=bot))
    page.move("take pile")
    page.ask("retry")
    assert words in page.state["dialog"]["text"]
    assert (page.state["status"], texts(page.widget.game.moves)) == ("waiting", ["take pile", "end"])
    page.ask("replace")
    assert (page.state["dialog"], page.widget.game.turns) == (None, 3)


BROKEN = "def mine(view, rng, which=0):\n    moves = view.legal_moves\n    return moves[99]\n"


@pytest.mark.parametrize("seated", ["mine", "partial(mine, which=-1)"])
def test_a_failing_bot_is_shown_with_its_line_and_tried_again_as_mended(seated):
    cells = {"partial": partial}
    exec(BROKEN, cells)
    page = Page(hn.Table(hn.position(hand="9S", pile="5C ..."), opponent=eval(seated, cells)))
    page.move("take pile")
    assert "IndexError: tuple index out of range. Line 3" in page.state["dialog"]["text"]
    assert "run its cell" in page.state["dialog"]["lines"][0]
    exec(BROKEN.replace("99", "which"), cells)
    page.press("Try again")
    assert (page.state["dialog"], page.widget.game.turns) == (None, 3)


def test_a_failing_bot_with_no_name_of_its_own_can_be_seated_again_as_the_table_says():
    class Mine:
        def __call__(self, view, rng):
            return view.legal_moves[99]

    page = Page(table := hn.Table(hn.position(hand="9S", pile="5C ..."), opponent=Mine()))
    page.move("take pile")
    assert page.state["dialog"]["text"].endswith("return view.legal_moves[99]")
    assert "hn.Table(table.game, opponent=…)" in page.state["dialog"]["lines"][0]
    hn.Table(table.game, opponent=lambda view, rng: view.legal_moves[0])
    assert (page.state["dialog"], table.game.turns) == (None, 3)


@pytest.mark.parametrize(
    ("make", "do", "fields"),
    [
        (hn.Table, "again", {}),
        (hn.Table, "new", {}),
        (hn.Table, "paste", {"text": hn.Game(deal=1).to_text()}),
        (partial(hn.learn, "taking"), "map", {}),
    ],
)
def test_a_game_that_has_left_its_table_stays_as_it_was_and_refuses_moves(make, do, fields):
    page = Page(make())
    game = page.widget.game
    before = game.copy()
    assert not page.ask(do, **fields).get("refused")
    for change in (partial(game.play, game.legal_moves[0]), game.undo):
        with pytest.raises(hn.IllegalMove, match=r"table\.game\.play"):
            change()
    assert game == before
    game.copy().play(game.legal_moves[0])
    hn.Table(game, seats=["human"] * 2).game.play(game.legal_moves[0])


def test_a_widget_says_how_to_use_a_deal_number_in_python():
    assert Page(hn.Table(deal=1234567)).press("Deal number")["dialog"]["text"].endswith("deal=1234567.")


def test_games_that_differ_only_in_hidden_cards_send_equal_messages():
    deck = list(SplitMix64(7).shuffled(all_cards(hn.Rules())))
    other = deck.copy()
    other[:8], other[-20:] = (
        deck[-8:],
        deck[-20:-8][::-1] + deck[:8],
    )  # the bottoms of the piles and the stock
    other[40], other[-1] = other[-1], other[40]  # and a card in the bot's hand
    received = []
    for cards in (deck, other):
        page = Page(hn.Table(hn.Game(deck=cards)))
        for _ in range(4):
            page.ask("why", zone="end")
            page.move(str(page.widget.game.legal_moves[0]))
        page.ask("undo")
        received.append(
            [page.received, page.widget.get_state(["_faces"]), page.widget._picture(), repr(page.widget)]
        )
    assert received[0] == received[1]


def test_the_deal_number_reaches_the_page_only_when_asked_for():
    page = Page(hn.Table("quick", deal=987654321))
    page.play_out()
    assert "987654321" not in json.dumps([page.received, page.widget.get_state()])
    assert page.ask("deal")["dialog"]["copy"] == "987654321"


def test_the_kernel_trusts_nothing_from_the_page():
    page = table_at(hand="9S")
    state = page.state
    page.widget.set_state({"_state": '{"revision": 99}', "lang": "xx", "pace": -1})
    for request in ({"revision": 99, "move": "take pile"}, {"revision": state["revision"], "move": ["end"]}):
        page.ask("move", **request)
    page.ask("pace", value="fast")
    page.ask("lang", value={})
    page.ask("__init__")
    assert (page.widget.game.moves, page.widget.lang, page.widget.pace) == ((), "en", 1)


def test_a_fault_in_a_callback_is_shown_and_logged(monkeypatch, caplog):
    page = table_at(hand="9S")
    monkeypatch.setattr(hn.Game, "to_text", lambda self: 1 / 0)
    assert "ZeroDivisionError" in page.ask("download")["notice"]
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seats": ["human"]}, "list 2 players"),
        ({"opponent": "gredy"}, "no bot"),
        ({"opponent": "greedy", "seats": ["human", "greedy"]}, "not both"),
        ({"game": hn.Game(), "deal": 1}, "already been dealt"),
        ({"pace": float("nan")}, "pace must be"),
        ({"lang": "de"}, "no language"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        hn.Table(**arguments)


def test_old_games_are_let_go():
    page, games = Page(hn.Table("quick")), []
    for _ in range(20):
        games.append(weakref.ref(page.widget.game))
        page.ask("new")
    gc.collect()
    assert [game() for game in games] == [None] * 20


def test_the_prompt_does_not_say_that_nothing_fits_while_the_piles_top_does():
    page = Page(hn.Table("quick", deal=7, auto_forced=False))
    page.move("A to 1", "A to 2")
    assert page.state["prompt"].startswith("Nothing in your hand fits.")
