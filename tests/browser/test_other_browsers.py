"""The main journeys of the served and the static site in Firefox. With ENGINE=webkit they run in WebKit."""

import os

import pytest

from hatred_nb.lessons.courses import COURSES
from tests.browser import webdrivers
from tests.browser.test_lessons import zones_of

OVER, MOVES = (
    ".hn-dialog [data-action=review]",
    ("[data-target]", ".hn-near .hn-lit[data-playable]", "[data-playable]"),
)
LABELS = "() => [...document.querySelectorAll('.hn-felt [data-zone]')].map((node) => node.ariaLabel)"


@pytest.fixture(scope="module")
def new_tab():
    with getattr(webdrivers, os.environ.get("ENGINE", "firefox"))() as opening:
        yield opening


@pytest.fixture
def tab(new_tab):
    yield (tab := new_tab())
    tab.open("about:blank")


def play_out(tab):
    for _ in range(1000):
        found = tab.find(OVER, *MOVES)
        if found["selector"] == OVER:
            return
        tab.click_at(*found["point"])
    raise AssertionError("The game did not end")


def play_a_hinted_move(tab, url):
    """Returns the labels of the table's places after the move."""
    tab.open(f"{url}?rules=classic,pile_size=2&deal=23&opponent=expert&pace=0")
    tab.click("[data-action=hint]")
    tab.click(".hn-pointed")
    tab.click("[data-target]")
    tab.find(*MOVES)
    return tab.value(LABELS)


def test_a_game_against_expert_with_a_hint_a_reload_and_a_review(tab, site):
    before = play_a_hinted_move(tab, site.url)
    tab.open(tab.value("() => location.href"))
    tab.find(*MOVES)
    assert tab.value(LABELS) == before
    play_out(tab)
    tab.click(OVER)
    tab.find(".hn-plot")


def test_the_first_lesson_and_statistics(tab, site):
    tab.open(f"{site.url}?pace=0")
    tab.click("button", text="Learn the game")
    for lesson in COURSES[0].lessons[:1]:
        for step in lesson.steps:
            for move in step.solution:
                source, target = zones_of(move)
                tab.click(source)
                if tab.find(target, "[data-playable]")["selector"] == target:
                    tab.click(target)
            tab.click(".hn-aids [data-playable]")
    tab.click("a[data-page=learn]")
    tab.text_of(".hn-tile")
    assert tab.value("() => document.querySelectorAll('.hn-tile.hn-done').length") == 1
    tab.click("a[data-page=statistics]")
    assert "Length of a game" in tab.text_of(".hn-plots svg")


def test_a_hint_on_the_static_site_and_a_second_visit_with_the_network_off(tab, static_site):
    before = play_a_hinted_move(tab, static_site.url)
    tab.value("() => navigator.serviceWorker.ready.then(() => true)")
    static_site.unreachable = ["/"]
    tab.open("about:blank")
    tab.open(static_site.url)
    tab.click(".hn-lobby [data-action=open-game]")
    tab.find(*MOVES)
    assert tab.value(LABELS) == before


def test_two_friends_play_by_a_link(site, tab, new_tab):
    tab.open(f"{site.url}?opponent=friend&rules=quick&deal=7&pace=0")
    link = tab.text_of("[data-invite]", "data-invite")
    friend = new_tab()
    friend.open(link)
    friend.find("input[data-name]")
    friend.value(
        """() => Object.assign(document.querySelector("input[data-name]"), {value: "Bob"})
            .dispatchEvent(new Event("input", {bubbles: true}))"""
    )
    friend.click("[data-join]")
    friend.click('[data-zone="pile:1"][data-playable]')  # the friend starts, and taking a card ends the turn
    tab.click(*MOVES)
    assert tab.text_of(".hn-far .hn-name") == "Bob"
