"""The site's screen, with a dictionary for the browser's storage."""

import json
from pathlib import Path

import pytest

import hatred_nb as hn
from hatred_nb.engine.game import start_of, tags
from hatred_nb.lessons.courses import OUR_LESSONS
from hatred_nb.screens.site.address import deal_link, read_address
from tests.helpers import greedy_game
from tests.pages import Tab

SAMPLES = Path(__file__).parent.parent / "samples"


def begun(query, stored=None, moves=1):
    tab = Tab(query, stored)
    for _ in range(moves):
        tab.move(tab.first_move())
    return tab


def offered(tab):
    """The start page's games, each with its deal number."""
    tab.ask("form")
    others = tab.screen.visitor.other_games()
    return [
        (others[name].outline.start if (name := game["request"]["name"]) else tab.game).deal
        for game in tab.state["games"]
    ]


def record(stored):
    return Tab("", stored).state["record"]


def test_a_link_as_people_type_it():
    address = read_address("?Rules=Quick,+jokers=2&deal=%201%20000&opponent=Random&lang=RU-ru&pace=0,5&utm=x")
    assert (address.rules, address.deal, address.opponent) == (
        hn.Rules.preset("quick", jokers=2),
        1000,
        "random",
    )
    assert (address.lang, address.pace, address.problems) == ("ru", 0.5, [])


@pytest.mark.parametrize(
    ("query", "blamed"),
    [
        ("deal=1e3", "“deal”"),
        ("deal=" + "9" * 16, "“deal”"),
        ("pace=nan", "“pace”"),
        ("rules=self=1", "“rules”"),
        ("page=x", "“page”"),
        ("lesson=x", "“lesson” was left out. There is no lesson “x”. Choose one on the map of lessons."),
        ("lesson=takng", "Did you mean “taking”?"),
        ("deal=1&dealer=5", "“dealer”"),
        ("starter=2&deal=1", "“starter”"),
        ("deal=1&seats=human", "“seats”"),
        ("page=statistics&bots=expert", "“bots”"),
        ("a=" + "b" * 9999, "link is too long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_parameter_is_named_on_the_form(query, blamed):
    tab = Tab(query)
    assert (tab.screen.table, blamed in tab.state["form"]["problem"]) == (None, True)


def test_the_language_comes_from_the_link_then_the_setting_then_the_browser():
    languages = ["uk", "ru-RU", "en"]
    assert Tab(languages=languages).site["lang"] == "ru"
    assert Tab("", {"setting:lang": "en"}, languages=languages).site["lang"] == "en"
    assert Tab("lang=ru", {"setting:lang": "en"}).state["formTitle"] == "Новая партия"


def test_the_record_counts_a_game_once_and_no_assisted_one():
    tab = Tab("rules=quick&deal=7", {"record:greedy": {"won": 1, "lost": "x"}, "record:nobody": {}})
    tab.play_out()
    tab.ask("undo")
    tab.play_out()
    tab.ask("again")
    tab.move("A to 1")
    tab.ask("undo")
    tab.play_out()
    assert (tab.screen.visitor.record.against("greedy").total(), len(record(tab.stored))) == (2, 1)


def nearly_won():
    game = hn.position(hand="AS", pile="-", stock="-")
    tab = Tab()
    tab.ask("paste", text=game.to_text())
    return tab


def test_a_win_counts_once_through_undo_and_a_reload_but_the_same_deal_again_is_another_game():
    tab = nearly_won()
    tab.play_out()
    tab.ask("undo")
    tab = tab.reload()
    tab.play_out()
    assert "1 win and 0 losses" in tab.state["dialog"]["text"]
    tab.ask("again")
    tab.play_out()
    assert record(tab.stored) == ["Greedy bot: you have 2 wins and 0 losses."]


@pytest.mark.parametrize("receives", [True, False])
def test_a_game_finished_in_two_tabs_counts_once(receives):
    first = begun("rules=quick&deal=7")
    second = Tab("", first.stored)
    first.play_out()
    if receives:
        second.receive_from_other_tabs()
        assert (second.state["games"], len(second.state["record"])) == ([], 1)
    else:
        second.press("Continue the game")
        second.play_out()
    assert Tab("", first.stored).screen.visitor.record.against("greedy").total() == 1


def test_a_game_that_is_uploaded_while_it_is_kept_is_offered_once_and_no_other_is_lost():
    tab = begun("deal=1")
    text = tab.ask("download")["download"]["text"]
    tab.ask("form")
    tab.fill(deal="2")
    tab.ask("start")
    tab.move(tab.first_move())
    tab.ask("upload", data=text.encode())
    assert offered(tab) == [1, 2]


def test_an_older_copy_of_a_game_does_not_replace_its_later_moves():
    tab = begun("deal=1")
    text = tab.ask("download")["download"]["text"]
    tab.move(tab.first_move())
    later = tab.game.copy()
    tab.ask("paste", text=text)
    assert [kept.text for kept in tab.screen.visitor.other_games().values()] == [later.to_text()]


def test_a_deal_link_returns_to_its_kept_game_and_says_so():
    first = begun("deal=7", moves=3)
    again = Tab("deal=7", first.stored)
    assert (again.game, "back in your game" in again.greeting["notice"]) == (first.game, True)
    assert Tab("deal=7&opponent=random", first.stored).game.moves == ()


@pytest.mark.parametrize(
    "change", [{"do": "new"}, {"do": "paste", "text": hn.Game(deal=8).to_text()}], ids=["new", "paste"]
)
def test_the_address_names_a_deal_only_while_it_is_on_the_table(change):
    tab = begun("rules=quick&deal=7&opponent=random")
    tab.ask("again")
    assert tab.address == "rules=quick&deal=7&opponent=random"
    tab.ask(**change)
    tab.ask("return", query="?rules=quick&deal=7&opponent=random")
    assert (tab.address, tab.game.deal != 7) == ("", True)


def test_going_back_to_another_deals_link_shows_that_deal():
    stored = begun("deal=2", begun("deal=1").stored).stored
    assert Tab("deal=1", stored, reloaded=True).game.deal == 1


@pytest.mark.parametrize(
    "seats", [("greedy", "human"), ("human", "human"), ("human", "random"), ("random", "human", "greedy")]
)
def test_a_shared_link_seats_the_friend_where_its_maker_sat(seats):
    tab = Tab()
    tab.fill(players=len(seats), deal="7", **{f"seat_{seat}": who for seat, who in enumerate(seats)})
    tab.ask("start")
    friend = Tab(tab.ask("share")["dialog"]["link"])
    assert (tags(friend.game).seats, start_of(friend.game)) == (seats, start_of(tab.game))


def test_on_binder_a_shared_link_launches_a_server_of_its_own(monkeypatch):
    game = hn.Game("quick", deal=7, starter=1)
    assert deal_link(game) == "?rules=quick&deal=7&starter=1"
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/repo/HEAD")
    assert deal_link(game) == (
        "https://binder.example/v2/gh/owner/repo/HEAD?urlpath=voila%2Frender%2Fnotebooks%2Fapp.ipynb%3Frules%3Dquick%26deal%3D7%26starter%3D1"
    )


def test_a_game_left_for_a_new_one_can_be_gone_back_to():
    tab = begun("deal=7")
    left = tab.game.copy()
    tab.ask("form")
    tab.ask("start")
    tab.ask("form")
    tab.ask(**tab.state["games"][1]["request"])
    assert tab.game == left


@pytest.mark.slow
def test_playing_on_from_a_review_leaves_a_way_back_that_outlasts_a_reload():
    tab, finished = Tab(), greedy_game(hn.Rules.preset("quick", pile_size=2), deal=3)
    tab.ask("paste", text=finished.to_text())
    tab.ask("review")
    tab.ask("play-on")
    tab = tab.reload()
    assert not tab.game.over
    tab.press("Back to the reviewed game")
    assert (tab.game, tab.state["kind"], record(tab.stored)) == (finished, "replay", [])


def test_the_lobby_describes_and_teaches_the_rules_that_the_form_shows():
    tab = Tab("rules=skipbo")
    assert "from 1 to 12" in tab.state["goal"]
    tab.ask(**tab.state["invitation"]["request"])
    assert tab.site["address"]["lesson"] == "classic-pile"


def test_the_form_starts_the_game_that_it_shows_and_only_once():
    tab = Tab()
    tab.fill(players=3, seat_2="human", dealer=2, deal="<b>")
    tab.ask("start")
    assert (tab.screen.table, "“<b>” is not a deal number" in tab.state["form"]["problem"]) == (None, True)
    tab.fill(deal=" 1 234 567 ")
    tab.ask("start")
    assert tab.ask("start") == {"refused": True}
    game = tab.game
    assert (game.rules.players, game.dealer, game.deal, tags(game).seats) == (
        3,
        2,
        1234567,
        ("human", "greedy", "human"),
    )


def test_skipbo_keeps_its_decks_and_deals_short_piles_to_five_or_more():
    tab, sizes = Tab("rules=skipbo"), []
    for players in (3, 2, 5, 6, 7, 2):
        tab.fill(players=players)
        sizes.append((tab.fields["decks"], tab.fields["pile_size"], tab.state["form"]["problem"]))
    assert sizes == [(3, 30, None), (3, 30, None), (3, 20, None), (3, 20, None), (4, 20, None), (3, 30, None)]
    assert tab.fields["preset"] == "skipbo"
    tab.fill(decks=6, players=3)
    assert tab.fields["decks"] == 6


def test_the_classic_style_offers_the_casual_bot_unless_another_was_chosen():
    tab = Tab("")
    tab.fill(preset="classic")
    tab.ask("start")
    assert tab.scene["seats"][1]["name"] == "Casual bot"
    tab = Tab("rules=classic&opponent=greedy")
    tab.ask("start")
    assert tab.scene["seats"][1]["name"] == "Greedy bot"


def test_what_was_kept_is_sent_again_after_a_break():
    tab = begun("deal=7")
    kept = dict(tab.stored)
    tab.stored.clear()
    tab.ask("refresh")
    assert tab.stored == kept != {}


def test_storage_of_version_2_opens_whole():
    sample = json.loads((SAMPLES / "v2-browser.json").read_text(encoding="utf-8"))
    tab = Tab("", {key.split(":", 2)[2]: json.loads(value) for key, value in sample.items()})
    assert tab.state["record"] == ["Greedy bot: you have 3 wins and 5 losses."]
    tab.press("Continue the game")
    tab.play_out()
    assert "3 wins and 5 losses" in tab.state["dialog"]["text"]  # its result was there already
    tab.ask("lesson", value="first-game")
    assert len(tab.screen.learn.step.game.moves) > 0
    tab.ask("lesson", value="aces")
    tab.move("A to 1")
    tab.ask("map")
    assert (tab.marks[OUR_LESSONS["aces"].steps[0].key], tab.state["handIn"]["name"]) == ("helped", "Аня")


@pytest.mark.slow
def test_after_a_reload_the_form_offers_the_rules_of_the_last_game_and_not_of_the_statistics():
    tab = Tab("")
    tab.fill(preset="quick", seat_1="random")
    tab.press("Play")
    tab = tab.reload()
    tab.press("New game")
    assert (tab.fields["preset"], tab.fields["seat 1"]) == ("quick", "random")
    tab = Tab("?page=statistics&rules=skipbo&games=100")
    tab.ask("page", value="play")
    assert tab.fields["preset"] == "hatred"
