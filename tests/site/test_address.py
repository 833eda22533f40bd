import pytest

import hatred_nb as hn
from hatred_nb.app import App
from hatred_nb.screens.site.address import deal_link, read_address
from tests.helpers import Page


def arrive(query="", **stored):
    app = App()
    Page(app.header).ask("hello", query=query, **stored)
    return app


def test_a_link_as_people_type_it():
    address = read_address("?Rules=Quick,+jokers=2&deal=%201%20000&opponent=Random&lang=RU-ru&pace=0,5&utm=x")
    assert (address.rules, address.deal, address.opponent) == (
        hn.Rules.preset("quick", jokers=2),
        1000,
        "random",
    )
    assert (address.lang, address.pace, address.problems) == ("ru", 0.5, [])


@pytest.mark.parametrize(
    "query",
    [
        "deal=1e3",
        "deal=" + "9" * 16,
        "pace=nan",
        "rules=self=1",
        "page=x",
        "lesson=x",
        "deal=1&dealer=5",
        "a=" + "b" * 9999,
    ],
    ids=lambda query: query[:20],
)
def test_a_bad_parameter_gets_a_message_and_the_form(query):
    app = arrive(query)
    assert (app.table, "link" in app.form._problem.value, app.form in app.children[1].children) == (
        None,
        True,
        True,
    )


def test_the_language_comes_from_the_link_then_the_setting_then_the_browser():
    browser = {"languages": ["uk", "ru-RU", "en"]}
    assert arrive(**browser).header.lang == "ru"
    assert arrive(**browser, settings={"lang": "en"}).header.lang == "en"
    assert arrive("lang=ru", settings={"lang": "en"}).form.lang == "ru"


def test_the_record_counts_a_game_once_and_no_assisted_one():
    app = arrive("rules=quick&deal=7", record={"greedy": {"won": 1, "lost": "x"}, "nobody": {}})
    page = Page(app.table)
    page.play_out()
    page.ask("undo")
    page.play_out()
    page.ask("again")
    page.move("A to 1")
    page.ask("undo")
    page.play_out()
    assert [sum(counts.values()) for counts in app._memory.record.values()] == [2]


def test_on_binder_a_shared_link_launches_a_server_of_its_own(monkeypatch):
    game = hn.Game("quick", deal=7, starter=1)
    assert deal_link(game) == "?rules=quick&deal=7&starter=1"
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/repo/HEAD")
    assert deal_link(game) == (
        "https://binder.example/v2/gh/owner/repo/HEAD?urlpath=hatred%2F%3Frules%3Dquick%26deal%3D7%26starter%3D1"
    )


def test_a_game_left_for_a_new_one_can_be_gone_back_to():
    app = arrive("deal=7")
    app.table.game.play("take pile")
    left = app.table.game.copy()
    app.form.start.click()
    app._show_form()
    lobby = Page(app.lobby)
    lobby.ask("resume", value=lobby.state["games"][1]["name"])
    assert app.table.game == left


def test_the_lobby_describes_and_teaches_the_rules_that_the_form_shows():
    app = arrive("rules=skipbo")
    assert "from 1 to 12" in app.lobby._state["goal"]
    Page(app.lobby).ask("learn")
    assert app.learn.open_lesson == "classic-pile"
