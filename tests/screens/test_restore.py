"""A page that reconnects gets a new screen, which must show the same as the old one."""

import random

import pytest

import hatred_nb as hn
from hatred_nb.screens.site.screen import SiteScreen
from tests.helpers import greedy_game
from tests.pages import DeferredRunner, Tab, buttons_in
from tests.screens.test_coach import lost_game, trap

# How a state came about, and not what it shows.
_PASSING = ("revision", "cut", "opening", "frames", "log", "restore")


def shown(tab):
    state = {name: value for name, value in tab.state.items() if name not in _PASSING}
    return tab.address, state, tab.scene if "frames" in tab.state else None


def check_reconnect(tab):
    before = shown(tab)
    [state] = tab.reconnect()
    assert state["restored"]
    assert shown(tab) == before


def is_plain(request):
    """It needs no file and no search, and stays on this page."""
    slow = ("hint", "review", "friend", "upload", "summary", "verdict", "play-bot", "review-game")
    return request["do"] not in slow and request.get("value") != "statistics"


@pytest.mark.parametrize(
    "query",
    [
        "",
        "rules=quick,pile_size=3&deal=7",
        "rules=classic,players=3,pile_size=3&opponent=human",
        "lesson=keep-playing",
        "lesson=table",
        "lesson=first-game",
        "lesson=puzzle-1",
        "page=rules",
        "page=custom",
        "deal=today",
    ],
)
def test_after_any_click_a_reconnect_changes_nothing(query):
    tab, rng = Tab(query), random.Random(1)
    for _ in range(40):
        requests = [each["request"] for each in buttons_in(tab.state) if not each.get("disabled")]
        moves = [
            option["move"]
            for offer in tab.state.get("offers", {}).values()
            for options in offer["targets"].values()
            for option in options
        ]
        if moves and rng.random() < 0.8:
            tab.move(rng.choice(moves))
        elif requests := list(filter(is_plain, requests)):
            tab.ask(**rng.choice(requests))
        check_reconnect(tab)


def test_a_half_filled_form_and_its_refusal_come_back():
    tab = Tab("deal=7")
    tab.ask("form")
    tab.fill(preset="classic", players=3, seat_2="human", pile_size=9, deal="seven")
    check_reconnect(tab)
    tab.press("Play")
    assert "seven" in tab.state["form"]["problem"]
    check_reconnect(tab)


@pytest.mark.slow
def test_statistics_comes_back_with_its_plots_or_with_its_refused_rules():
    tab = Tab("page=statistics&games=100")
    tab.fill(jokers=2)
    check_reconnect(tab)
    tab.fill(decks=1, pile_size=26)
    assert tab.state["form"]["problem"]
    tab.reconnect()
    assert (tab.fields["jokers"], tab.fields["pile_size"], bool(tab.state["form"]["problem"])) == (
        2,
        26,
        True,
    )


def test_a_failed_try_is_not_counted_again():
    tab = Tab("lesson=puzzle-1")
    while not tab.state["coach"]["mistake"]:
        tab.move(tab.first_move())
    stored = dict(tab.stored)
    check_reconnect(tab)
    assert (tab.stored, [1]) == (stored, [count for key, count in stored.items() if key.startswith("tries:")])


def test_a_step_that_was_edited_meanwhile_begins_afresh():
    def lesson(hand):
        position = hn.position(hand=hand, centre="2")
        step = hn.Step(
            say="Go", position=position, goal=hn.goals.centre_reaches(4), solution="3 to 1, 4 to 1"
        )
        return [hn.Lesson("Mine", [step])]

    served = [lesson("3H 4H 9S")]
    tab = Tab("lesson=mine", make=lambda context: SiteScreen(context, lambda: served[-1]))
    tab.move("3 to 1")
    check_reconnect(tab)
    served.append(lesson("3H 4H 8S"))
    tab.reconnect()
    assert tab.screen.learn.step.is_untried


@pytest.mark.slow
def test_a_hint_and_the_tutors_objection_come_back():
    tab = Tab("page=games")
    tab.ask("upload", data=trap().to_text().encode())
    tab.ask("tutor", value=True)
    tab.move("Q to 1")
    assert tab.state["dialog"]
    check_reconnect(tab)
    tab.ask(**tab.state["dialog"]["escape"])
    tab.ask("hint")
    assert tab.state["hint"]
    check_reconnect(tab)


@pytest.mark.slow
def test_an_open_review_comes_back_at_the_same_move_and_try():
    tab = Tab("page=games")
    tab.ask("upload", data=lost_game().to_text().encode())
    tab.ask("review")
    tab.ask("go", value=1)
    check_reconnect(tab)
    tab.ask(**next(each for each in buttons_in(tab.state) if each["request"]["do"] == "try")["request"])
    check_reconnect(tab)
    tab.move(tab.first_move())
    check_reconnect(tab)


@pytest.mark.slow
def test_a_reload_keeps_a_reviews_seat_its_move_and_a_retry():
    tab = Tab("page=games")
    tab.ask("upload", data=lost_game().to_text().encode())
    tab.ask("review")
    for do, value in [("go", 2), ("seat", 1), ("seat", "all"), ("seat", 0), ("try", 0), ("go", 0)]:
        assert tab.ask(do, value=value) == {}
        assert shown(tab.reload()) == shown(tab)
        assert bool(tab.state["offers"]) == (do == "try")
    mistyped = Tab(tab.address.replace("seat=0&move=0", "seat=3&retry=999"), tab.stored).state
    assert (mistyped["replay"]["side"]["value"], mistyped["replay"]["move"], mistyped["offers"]) == (0, 5, {})


def test_a_game_is_stored_as_finished_though_the_answer_to_its_last_move_was_lost():
    tab, last = Tab("rules=quick&deal=7"), greedy_game("quick", deal=7)
    while not tab.game.over:
        before = dict(tab.stored)
        tab.move(tab.first_move())
    assert tab.game == last
    tab.stored.clear()
    tab.stored |= before
    tab.ask("refresh")
    assert Tab("", tab.stored).state["games"][0]["outcome"] == "won"


def test_requests_wait_behind_a_slow_one_and_a_closed_page_wants_nothing_more():
    tab = Tab("lesson=aces", runner=(runner := DeferredRunner()))
    runner.is_paused, received = True, len(tab.received)
    tab.send({"do": "move", "move": "A to 1", "revision": tab.state["revision"], "id": "first"})
    tab.send({"do": "map", "id": "second"})
    assert tab.received[received:] == []
    runner.is_paused = False
    runner.work()
    assert [message["id"] for message in tab.received[received:] if "id" in message] == ["first", "second"]
    runner.is_paused = True
    tab.send({"do": "lesson", "value": "runs"})
    tab.connection.close()
    assert [task.is_running for task in runner.waiting] == [False]


def test_a_game_past_the_limit_is_refused_and_a_kept_one_is_handed_back():
    text = greedy_game(deal=7, moves=30).to_text()
    tab = Tab("page=games", {"game:long": {"text": text, "at": 1}}, max_moves=29)
    assert "more than 29 moves" in tab.ask("paste", text=text)["notice"]
    assert tab.press("Continue")["download"]["text"] == text
    assert Tab("page=games", max_moves=30).ask("paste", text=text) == {}


@pytest.mark.parametrize("tail", [".", ")", ").", "%20", "»,"])
def test_a_link_with_punctuation_after_it_opens(tail):
    assert Tab(f"rules=quick&deal=7{tail}").game.deal == 7
    assert Tab(f"lesson=aces{tail}").state["kind"] == "lesson"
