import json
import time

import pytest

import hatred_nb as hn
from hatred_nb.online import tables
from hatred_nb.screens.friends import page as friends_page
from hatred_nb.screens.friends.open_tables import open_tables
from hatred_nb.screens.protocol import as_json
from hatred_nb.screens.site.custom_game import Friends
from hatred_nb.screens.site.screen import SiteScreen
from hatred_nb.server.links import ServerLinks, checked_public_url
from tests.helpers import greedy_game, run_async
from tests.online.in_process import mover_first, play_together
from tests.pages import Tab, buttons_in


def names(page):
    return [each["name"] for each in page.scene["seats"]]


def labels(page):
    return [button["label"] for button in buttons_in(page.state)]


def listed(server, page):
    seats = {key[5:]: secret for key, secret in page.stored.items() if key.startswith("seat:")}
    tables, gone = run_async(open_tables(server.router.registry, seats, "/"))
    return [
        (each["label"], each["detail"].split(" · ")[0]) for each in json.loads(as_json(tables, "en"))
    ], gone


def test_looking_takes_no_seat_the_game_begins_with_the_last_and_latecomers_watch(server):
    ann = server.visit("/table/new?opponent=friend&rules=quick&pace=0")
    link = ann.state["invitation"]["link"]
    preview, bob = server.visit(link), server.visit(link)
    assert (ann.state["kind"], ann.stored[f"seat:{link.rpartition('/')[2]}"] in link) == ("room", False)
    bob.ask("join", value="  Bob\u202e ")
    assert (names(ann), names(bob), bob.state["pace"]) == (["You", "Bob"], ["You", "Player 1"], 0)
    assert "just been taken" in preview.ask("join", value="Eve")["notice"]
    assert [each["hand"]["groups"] for each in preview.scene["seats"]] == [None, None]
    assert (preview.state["side"]["note"], ann.state["side"]["note"]) == (
        "Watching: 1.",
        "Watching: 1.",
    )


@pytest.mark.parametrize(
    ("name", "cause"), [(" \n", "Type a name"), ("x" * 41, "at most 40"), ("x" * 10**5, "at most 40")]
)
def test_a_bad_name_is_refused_in_words(server, name, cause):
    assert cause in server.visit("/table/new").ask("join", value=name)["notice"]


def test_only_the_maker_fills_spare_seats_with_bots(server):
    ann, bob = server.table("rules=hatred,players=4")
    assert (
        bob.ask("seat-bot", seat=2, value="greedy")
        == ann.ask("seat-bot", seat=1, value="greedy")
        == {"refused": True}
    )
    for spare in (2, 3):
        ann.ask("seat-bot", seat=spare, value="random")
    assert names(bob) == ["You", "Random bot 3", "Random bot 4", "Ann"]


def test_house_rules_and_the_starter_are_announced_and_hold_for_the_rematch(server):
    ann = server.visit("/table/new?opponent=friend&rules=quick,pile_size=2,play-all&starter=1")
    bob = server.visit(ann.site["path"])
    assert "Play every card that fits" in bob.state["lines"][0] and "player 2 starts" in bob.state["lines"][1]
    bob.ask("join", value="Bob")
    for _ in range(3):
        assert bob.state["status"] == "your-move"
        assert "while a card in your hand fits" in json.dumps(ann.ask("rules"))
        play_together([ann, bob])
        ann.ask("rematch")
        bob.ask("rematch")


def test_all_are_told_of_a_chosen_deal_and_the_rematch_is_drawn_by_the_server(server):
    ann = server.visit("/table/new?opponent=friend&rules=quick&deal=7")
    bob = server.visit(ann.site["path"])
    assert "chosen by the table’s maker" in bob.state["lines"][-1]
    bob.ask("join", value="Bob")
    assert "chosen" in bob.state["side"]["note"]
    play_together([ann, bob])
    assert hn.Game.from_text(bob.ask("download")["download"]["text"]) == greedy_game("quick", deal=7)
    ann.press("Rematch")
    assert (ann.state["status"], bob.state["dialog"]["lines"][1]) == ("over", "You are offered a rematch.")
    assert listed(server, bob)[0] == [("You are offered a rematch.", "Player 1")]
    bob.press("Accept the rematch")
    assert (ann.state["status"] != "over", ann.state["side"]["note"]) == (True, "Score: You 1, Bob 0.")
    assert ann.screen._seat.table.session.game.deal != 7


def test_an_offer_of_a_rematch_is_stored_reaches_the_replay_and_can_be_withdrawn(server):
    ann, bob = server.table()
    bob.press("Resign")
    bob.press("Open all cards")
    ann.press("Rematch")
    assert bob.state["proposal"]["text"] == bob.site["call"]["words"] == "You are offered a rematch."
    server.restart()
    ann, bob = ann.reopen(), bob.reopen()
    assert (bob.state["kind"], bob.state["proposal"]["text"]) == ("replay", "You are offered a rematch.")
    ann.press("Withdraw the offer")
    assert bob.state["proposal"] is None
    ann.press("Rematch")
    bob.press("Accept the rematch")
    assert (bob.state["kind"], bob.state["status"] != "over", bob.address) == ("table", True, "")
    [row] = Tab("page=games", bob.stored).state["rows"]
    assert (row["open"]["label"], row["outcome"]) == ("Ann", "lost")


def test_a_match_by_link_keeps_its_score_through_a_restart_and_the_deal_passes_on(server):
    ann, bob = server.table("rules=quick&match=25&dealer=0")
    assert not [key for key in bob.stored if key.startswith("game:")]  # its cards are still a secret
    bob.press("Resign")
    for page in (ann, bob):
        page.press("Next round")
    server.restart()
    ann, bob = ann.reopen(), bob.reopen()
    assert bob.state["side"]["score"] == "Round 2, to 25 · Ann 15, You 0"
    bob.press("Resign")
    assert ("dealer: 1" in bob.ask("download")["download"]["text"], ann.state["dialog"]["title"]) == (
        True,
        "You win the match!",
    )
    ann.press("Rematch")
    bob.press("Accept the rematch")
    assert bob.state["side"]["score"] == "Round 1, to 25 · Ann 0, You 0"


def test_a_stored_tutor_does_not_check_moves_at_a_shared_table(server):
    mover, _ = mover_first(server.table("rules=classic&deal=7"))
    mover.stored["setting:tutor"] = True
    mover, server.router.runner.is_paused = mover.reopen(), True
    mover.move(mover.first_move())
    assert server.router.runner.waiting == []


def test_a_restart_returns_each_player_to_the_same_position_and_the_start_page_lists_it(server):
    pages = server.table()
    play_together(pages, 7)
    mover, other = mover_first(pages)
    assert (mover.site["call"], other.site["call"]) == ({"words": "Your turn", "sound": True}, None)
    server.restart()
    assert listed(server, mover) == ([("Your turn", names(mover)[1])], [])
    assert listed(server, other) == ([(f"{names(other)[1]}’s turn", names(other)[1])], [])
    back = [server.visit(page.site["path"], page.stored) for page in pages]
    assert [page.scene for page in back] == [page.scene for page in pages]


def test_a_seat_moves_to_another_device_by_its_own_link_alone(server):
    ann, _ = server.table()
    link = ann.ask("move-seat")["dialog"]["invitation"]["link"]
    assert server.visit(link).reopen().scene == ann.scene
    assert "you are watching" in server.visit(link + "x").state["prompt"]


def test_taking_back_needs_every_other_players_consent(server):
    pages = server.table("rules=hatred,players=3&deal=7", ("Ann", "Bob", "Cy"))
    asker, first, second = mover_first(pages)
    start = asker.scene
    assert asker.ask("ask-take-back") == {"refused": True}
    play_together(pages, 4)
    later = asker.scene
    asker.press("Undo")
    first.press("Allow")
    assert asker.ask("answer-take-back", agree=True) == {}
    second.press("Refuse")
    assert (asker.scene, "not everyone agreed" in asker.state["prompt"]) == (later, True)
    assert asker.ask("ask-take-back") == {"refused": True}
    play_together(pages, 1)
    while asker.ask("ask-take-back") == {}:
        for page in (first, second):
            page.press("Allow")
        assert asker.state["status"] == "your-move"
    assert asker.scene == start


def test_a_seat_left_empty_goes_to_a_bot_only_after_a_while_and_can_be_taken_back(server, monkeypatch):
    gone, waiting = mover_first(server.table())
    name = names(waiting)[1]
    gone.screen.close()
    assert (
        waiting.state_after_tick()["prompt"],
        waiting.ask("hand-to-bot", seat=0),
        waiting.ask("hand-to-bot", seat=1),
    ) == (
        f"{name} is away.",
        {"refused": True},
        {"refused": True},
    )
    monkeypatch.setattr(tables, "AWAY_SECONDS", -1)
    waiting.state_after_tick()
    waiting.press(f"{name}: let a bot play")
    assert (waiting.state["status"], names(waiting)[1]) == ("your-move", f"{name} (bot)")
    back = server.visit(gone.site["path"], gone.stored)
    back.press("Take my seat back")
    assert names(waiting)[1] == name


def test_resigning_ends_a_game_for_two_and_opens_its_cards(server):
    ann, bob = server.table()
    bob.press("Resign")
    assert (ann.state["dialog"]["title"], bob.state["dialog"]["title"]) == ("You win!", "Ann wins")
    saved = ann.ask("download")["download"]["text"]
    assert ("resigned: 1" in saved, hn.Game.from_text(saved).over) == (True, False)
    bob.press("Open all cards")
    assert all(each["hand"]["groups"] for each in bob.scene["seats"])
    server.restart()
    assert server.visit(ann.site["path"], ann.stored).state["dialog"]["lines"] == ["Score: You 1, Bob 0."]


def test_among_three_a_bot_takes_the_seat_of_one_who_resigns(server):
    ann, bob, _ = server.table("rules=hatred,players=3", ("Ann", "Bob", "Cy"))
    bob.press("Resign")
    assert (names(ann), ann.state["status"] != "over") == (["You", "Bob (bot)", "Cy"], True)
    assert [each["hand"]["groups"] for each in bob.scene["seats"]] == [None] * 3
    assert ann.state["side"]["note"] == "Bob resigns, and a bot plays on. Watching: 1."


def test_a_game_that_ended_in_ones_absence_is_listed_until_one_has_seen_it(server):
    ann, bob = server.table()
    ann.screen.close()
    bob.press("Resign")
    server.restart()
    assert (listed(server, ann)[0], listed(server, bob)[0]) == ([("Game over", "Bob")], [])
    server.visit(ann.site["path"], ann.stored)
    assert listed(server, ann)[0] == []


def test_nobody_else_is_called_you(server):
    ann, _ = server.table("rules=quick", ("Ann", "you"))
    assert names(ann) == ["You", "you 2"]


def test_a_lesson_that_a_review_names_opens_on_the_front_page(server):
    assert server.table()[0].ask("lesson", value="hold-back") == {"goto": "/?lesson=hold-back"}


@pytest.mark.slow
def test_each_player_gets_a_review_of_their_own(server):
    pages = server.table("rules=quick,pile_size=2&deal=3")
    play_together(pages)
    for page in pages:
        page.press("Review")
    assert sorted(page.state["curve"]["chances"][-1] for page in pages) == [0, 1]
    assert pages[0].ask("play-on") == {"refused": True}


def test_an_abandoned_table_expires(server, monkeypatch):
    waiting, playing = server.visit("/table/new?opponent=friend"), server.table()[0]
    now = time.time()
    for days, left in ((3, [0, 1]), (31, [0, 0])):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 86400)
        server.restart()
        assert [len(listed(server, page)[0]) for page in (waiting, playing)] == left
    server.router.store.sweep()
    assert server.router.store.count("table") == 0
    assert "no such table" in server.visit(playing.site["path"], playing.stored).state["lines"][0]


def test_limits_on_tables_and_onlookers_are_worded(server, monkeypatch):
    monkeypatch.setattr(tables, "MAX_TABLES", 1)
    monkeypatch.setattr(friends_page, "MAX_SPECTATORS", 1)
    path = server.table()[0].site["path"]
    assert "its limit" in server.visit("/table/new?opponent=friend").state["lines"][0]
    assert [server.visit(path).state["kind"] for _ in range(2)] == ["table", "room"]


@pytest.mark.parametrize(
    ("host", "public", "origin", "root", "warns"),
    [
        ("0.0.0.0", None, "http://localhost:8866", "http://192.168.1.5:8866/cards/", False),
        ("0.0.0.0", None, "http://10.1.1.1:8866", "http://10.1.1.1:8866/cards/", False),
        ("127.0.0.1", None, "https://school.example", "https://school.example/cards/", False),
        (
            "localhost",
            "https://tunnel.example",
            "http://localhost:8866",
            "https://tunnel.example/cards/",
            False,
        ),
        ("localhost", None, "http://localhost:8866", "http://localhost:8866/cards/", True),
    ],
)
def test_an_invitation_bears_an_address_that_others_can_reach(monkeypatch, host, public, origin, root, warns):
    monkeypatch.setattr("hatred_nb.server.links.network_addresses", lambda: ["192.168.1.5"])
    links = ServerLinks(host, 8866, "/cards/", public and checked_public_url(public, "/cards/")).seen_from(
        origin
    )
    invitation = links.invitation("table/a")
    assert (invitation["link"], "--host 0.0.0.0" in str(invitation["warning"])) == (root + "table/a", warns)


@pytest.mark.parametrize("text", ["cards.example", "ftp://x", "http://x:y", "https://x/?token=1"])
def test_a_bad_public_url_is_refused(text):
    with pytest.raises(ValueError, match="--public-url is an address"):
        checked_public_url(text, "/")


def test_the_start_page_leads_to_a_table_with_its_rules_or_says_why_not():
    tab = Tab("rules=skipbo&pace=0", make=lambda context: SiteScreen(context, friends=Friends("/cards/")))
    assert tab.press("Play a friend") == {"goto": "/cards/table/new?rules=skipbo&lang=en&pace=0"}
    assert "hatred play" in Tab("page=custom").press("Play a friend")["dialog"]["text"]


def test_people_at_one_device_can_have_names():
    tab = Tab("page=custom&opponent=human")
    tab.ask("field", name="name 1", value="Боря")
    tab.ask("start")
    tab.ask("new")
    assert sorted(names(tab)) == ["Player 1", "Боря"]
