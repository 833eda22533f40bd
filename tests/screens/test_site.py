"""The site's screen, with a dictionary for the browser's storage."""

import json
import re
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import pytest

import hatred_nb as hn
from hatred_nb.engine.game import start_of, tags
from hatred_nb.lessons.courses import OUR_LESSONS
from hatred_nb.screens.site.address import deal_link, read_address
from hatred_nb.screens.site.custom_game import Friends
from hatred_nb.screens.site.screen import SiteScreen
from tests.helpers import greedy_game
from tests.pages import Tab

SAMPLES = Path(__file__).parent.parent / "samples"


def begun(query, stored=None, moves=1):
    tab = Tab(query, stored)
    for _ in range(moves):
        tab.move(tab.first_move())
    return tab


def games(stored):
    """The details of the rows in My games."""
    tab = Tab("page=games", stored)
    while tab.state["more"]:
        tab.press("Show more")
    return [row["open"]["detail"] for row in tab.state["rows"]]


def record(stored):
    return {
        rung["button"]["label"]: rung["button"]["detail"]
        for rung in Tab("", stored).state["ladder"]
        if rung["button"].get("detail", "Next to beat") != "Next to beat"
    }


def main_action(stored):
    return Tab("", stored).state["actions"][0]["label"]


def sample(name):
    items = json.loads((SAMPLES / name).read_text(encoding="utf-8"))
    return {key.split(":", 2)[2]: json.loads(value) for key, value in items.items()}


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
        ("match=0", "“match”"),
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
    assert Tab("lang=ru", {"setting:lang": "en"}).state["title"] == "Ненависть и злоба"


def test_a_first_game_is_quick_and_has_a_card_to_play_at_once():
    for _ in range(10):
        tab = Tab()
        tab.press("Play")
        assert (tab.game.rules, tab.game.moves) == (hn.Rules.preset("quick"), ())
        assert tab.game.legal_moves[0].kind == "play"


def test_the_main_action_is_to_play_to_learn_or_to_continue():
    stored = {}
    assert main_action(stored) == "Play"
    begun("lesson=table", stored)
    assert main_action(stored) == "Continue learning"
    tab = begun("rules=quick&deal=7", stored)
    assert main_action(stored) == "Continue the game"
    tab.play_out()  # a win
    assert main_action(stored) == "Play"


def nearly_won(bot="greedy", stored=None):
    game = hn.position(hand="AS", pile="-", stock="-")
    tags(game).seats = ("human", bot)
    tab = Tab("page=games", stored)
    tab.ask("paste", text=game.to_text())
    return tab


def test_a_win_offers_the_next_bot_and_counts_once_but_the_same_deal_again_is_another_game():
    tab = nearly_won()
    tab.play_out()
    tab.ask("undo")
    tab = tab.reload()
    tab.play_out()
    assert record(tab.stored) == {"Greedy bot": "1 win"}
    tab.ask("again")
    tab.play_out()
    assert record(tab.stored) == {"Greedy bot": "2 wins"}
    tab.press("Next: Casual bot")
    assert tags(tab.game).seats == ("human", "casual")
    assert Tab("", tab.stored).state["actions"][1]["detail"] == "Quick game · Casual bot"


def test_an_assisted_win_is_not_counted_and_says_so():
    tab = nearly_won("random")
    tab.screen.visitor.session.mark_assisted()
    tab.play_out()
    assert (record(tab.stored), tab.state["dialog"]["lines"]) == (
        {},
        ["An assisted win does not count on the ladder."],
    )


def test_every_game_is_listed_to_continue_download_or_delete():
    stored = {}
    texts = [begun(f"deal={deal}", stored).game.to_text() for deal in range(40)]
    finished = Tab("rules=quick&deal=7", stored)
    finished.play_out()
    tab = Tab("page=games", stored)
    assert tab.state["rows"][0]["open"]["detail"] == "Won by 1 card · Quick game · today"
    for _ in range(3):
        tab.press("Show more")
    rows = tab.state["rows"]
    assert (len(rows), tab.state["more"]) == (41, None)
    assert tab.ask("download-game", name=rows[-1]["name"])["download"]["text"] == texts[0]
    assert tab.ask("download-game", name=rows[0]["name"])["download"]["text"] == finished.game.to_text()
    tab.ask("delete-game", name=rows[-1]["name"])
    assert (len(tab.state["rows"]), len(games(stored))) == (40, 40)
    tab.ask(**rows[-2]["actions"][0]["request"])
    assert tab.game.to_text() == texts[1]
    assert Tab(f"game={rows[-1]['name']}", stored).greeting["dialog"]["title"] == "That game is not here"


def test_only_a_game_in_which_nobody_has_moved_is_dropped_for_the_next():
    tab = begun("deal=7")
    tab.ask("new")
    tab.ask("new")
    assert len(games(tab.stored)) == 2


@pytest.mark.parametrize(
    "damage",
    [
        {"rules": "chess"},
        {"turn": "x"},
        {"winner": 5},
        {"left": []},
        {"names": ["a", "b", "c"]},
        {"digest": None},
    ],
    ids=str,
)
def test_a_damaged_game_is_left_out_and_left_alone(damage):
    stored = begun("deal=1", begun("deal=2").stored).stored
    stored[next(key for key in stored if key.startswith("game:"))]["summary"] |= damage
    assert (len(games(stored)), sum(key.startswith("game:") for key in stored)) == (1, 2)


def test_a_pupil_keeps_fifty_games_and_is_not_led_out_of_the_class():
    tab = Tab(make=lambda context: SiteScreen(context, friends=Friends("/"), is_pupil=True))
    assert (tab.ask("friend"), "Play a friend" in str(tab.state)) == ({"refused": True}, False)
    for deal in range(52):
        tab.ask("return", query=f"deal={deal}")
        tab.move(tab.first_move())
    tab.ask("page", value="games")
    assert (tab.state["data"], sum(key.startswith("game:") for key in tab.stored)) == (None, 50)


def test_two_tabs_on_one_game_follow_each_other_and_it_counts_once():
    first = begun("rules=quick&deal=7")
    second = Tab(first.address, first.stored)
    first.move(first.first_move())
    second.receive_from_other_tabs()
    assert second.game == first.game
    second.play_out()
    first.receive_from_other_tabs()
    assert (first.state["status"], len(games(first.stored)), record(first.stored)) == (
        "over",
        1,
        {"Greedy bot": "1 win"},
    )
    Tab("page=games", first.stored).press("Delete")
    first.receive_from_other_tabs()
    assert (first.state["kind"], games(first.stored)) == ("start", [])


def test_a_tab_whose_game_has_gone_on_elsewhere_never_overwrites_it():
    first = begun("rules=quick&deal=7")
    second = Tab(first.address, first.stored)
    for _ in range(3):
        first.move(first.first_move())
    # The page reports a changed item in short when it does not have the text at hand.
    second.ask("stored", items={key: {**item, "text": None} for key, item in first.stored.items()})
    second.move(second.first_move())
    assert {item["text"] for item in first.stored.values()} == {first.game.to_text(), second.game.to_text()}


def test_a_file_of_a_kept_game_opens_that_game_and_an_older_copy_does_not_replace_it():
    tab = begun("deal=1")
    older = tab.ask("download")["download"]["text"]
    tab.move(tab.first_move())
    later = tab.game.to_text()
    for text in (later, older):
        tab.ask("upload", data=text.encode())
    assert sorted(item["text"] for item in tab.stored.values()) == sorted([older, later])


def test_a_deal_link_returns_to_its_kept_game_and_says_so():
    first = begun("deal=7", moves=3)
    again = Tab("deal=7", first.stored)
    assert (again.game, "back in your game" in again.greeting["notice"]) == (first.game, True)
    assert Tab("deal=7&opponent=random", first.stored).game.moves == ()
    assert Tab(first.address).game.moves == ()  # in another browser, the address deals the same cards


def test_the_address_names_the_game_and_going_back_to_one_opens_it():
    tab = begun("rules=quick&deal=7&opponent=random")
    first, address = tab.game.copy(), tab.address
    assert address.startswith("rules=quick&deal=7&opponent=random&game=")
    tab.ask("new")
    assert tab.address.startswith("game=")
    tab.ask("return", query=address)
    assert (tab.game, tab.address) == (first, address)


def test_a_replay_keeps_its_move_through_a_reload_and_back_leaves_it():
    tab = Tab("rules=quick&deal=7")
    tab.play_out()
    ending = tab.address
    tab.press("Open all cards")
    tab.ask("go", value=9)
    tab = tab.reload()
    assert (tab.state["replay"]["move"], tab.state["replay"]["side"]["value"]) == (9, "all")
    tab.ask("return", query=ending)
    assert tab.state["dialog"]["title"] == "You win!"


def on_day(day, stored=None, hour=12):
    return Tab("deal=today", stored, clock=datetime(2027, 1, day, hour, tzinfo=UTC).timestamp() * 1000)


def test_the_deal_of_the_day_is_the_same_for_all_and_never_changes():
    early, late = on_day(31, hour=0), on_day(31, hour=23)
    for tab in (early, late):
        tab.play_out()
    assert (early.game.to_text(), early.address) == (late.game.to_text(), "deal=today")
    assert early.game.deal == 478103642330069 != on_day(30).game.deal


def test_a_streak_counts_the_days_in_a_row_and_only_the_first_result_is_shared():
    stored = {}
    for day in (1, 3, 4):
        (tab := on_day(day, stored)).play_out()
    shared = tab.ask("share")["dialog"]
    assert re.fullmatch(
        r"Hatred and Malice · Deal of the day 2027-01-04 · (Won|Lost) by \d+ cards? · \d+ turns · Streak: 2 days",
        shared["message"],
    )
    assert (shared["link"], on_day(4, stored).state["status"]) == ("?deal=2027-01-04", "over")
    tab.ask("undo")
    tab.screen.visitor.session.mark_assisted()
    tab.play_out()
    assert tab.ask("share")["dialog"] == shared
    assert tab.state["dialog"]["lines"][0].startswith("Only your first result counts.")
    (friend := Tab(shared["link"])).play_out()  # on another day
    assert friend.game.deal == tab.game.deal and not any(key.startswith("daily:") for key in friend.stored)
    assert [on_day(day, stored).screen.visitor.daily.streak for day in (5, 6)] == [2, 0]


@pytest.mark.parametrize(
    ("query", "target", "points"),
    [
        ("rules=quick,pile_size=3&opponent=human", 10, lambda cards: cards),
        ("rules=skipbo,pile_size=2,players=3", 100, lambda cards: 25 + 5 * cards),
    ],
    ids=["at one screen", "skipbo against bots"],
)
def test_a_match_is_scored_to_its_target_through_reloads_and_the_deal_passes_on(query, target, points):
    tab = Tab(f"{query}&deal=7&match={target}")
    players, first_dealer = tab.game.rules.players, tab.game.dealer
    totals = [0] * players
    for number in count():
        assert tab.game.dealer == (first_dealer + number) % players
        tab.play_out()
        if (winner := tab.game.winner) is not None:
            left = tab.game.view(None).cards_left
            totals[winner] += points(sum(left) - left[winner])
        tab = tab.reload()
        assert tab.state["dialog"]["sheet"]["rows"][-1] == ["Total", *map(str, totals)]
        assert tab.ask("undo") == {"refused": True}
        if max(totals) >= target:
            break
        assert main_action(tab.stored) == "Continue the match"
        earlier = tab.address
        tab.press("Next round")
        tab.ask("return", query=earlier)
        tab.press("Next round")  # which leads to the round that was already dealt
    assert (len(games(tab.stored)), "the match" in tab.state["dialog"]["title"]) == (number + 1, True)
    tab.press("Play again")
    assert tab.state["side"]["score"].startswith(f"Round 1, to {target}")


@pytest.mark.parametrize(
    "seats", [("greedy", "human"), ("human", "human"), ("human", "random"), ("random", "human", "greedy")]
)
def test_a_shared_link_seats_the_friend_where_its_maker_sat(seats):
    tab = Tab("page=custom")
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


@pytest.mark.slow
def test_a_review_and_playing_on_from_it_outlast_a_reload():
    tab, finished = Tab("page=games"), greedy_game(hn.Rules.preset("quick", pile_size=2), deal=3)
    tab.ask("paste", text=finished.to_text())
    tab.ask("review")
    tab = tab.reload()
    assert tab.state["review"]["findings"]
    tab.ask("go", value=2)
    tab.ask("play-on")
    tab = tab.reload()
    assert not tab.game.over
    tab.press("Back to the reviewed game")
    assert (tab.game, tab.state["kind"], record(tab.stored)) == (finished, "replay", {})
    assert tab.state["replay"]["move"] == 2


def test_the_front_page_describes_and_teaches_a_links_rules():
    tab = Tab("rules=skipbo")
    assert "from 1 to 12" in tab.state["goal"]
    tab.ask(**tab.state["actions"][1]["request"])
    assert tab.site["address"]["lesson"] == "classic-pile"


def test_the_form_starts_the_game_that_it_shows_and_only_once():
    tab = Tab("page=custom")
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
    tab, sizes = Tab("page=custom&rules=skipbo"), []
    for players in (3, 2, 5, 6, 7, 2):
        tab.fill(players=players)
        sizes.append((tab.fields["decks"], tab.fields["pile_size"], tab.state["form"]["problem"]))
    assert sizes == [(3, 30, None), (3, 30, None), (3, 20, None), (3, 20, None), (4, 20, None), (3, 30, None)]
    assert tab.fields["preset"] == "skipbo"
    tab.fill(decks=6, players=3)
    assert tab.fields["decks"] == 6


def test_the_classic_style_offers_the_casual_bot_unless_another_was_chosen():
    tab = Tab("page=custom")
    tab.fill(preset="classic")
    tab.ask("start")
    assert tab.scene["seats"][1]["name"] == "Casual bot"
    tab = Tab("rules=classic&opponent=greedy")
    tab.press("Play")
    assert tab.scene["seats"][1]["name"] == "Greedy bot"


def test_what_was_kept_is_sent_again_after_a_break():
    tab = begun("deal=7")
    kept = dict(tab.stored)
    tab.stored.clear()
    tab.ask("refresh")
    assert tab.stored == kept != {}


def test_storage_of_version_1_opens_whole():
    tab = Tab("lang=en", sample("v1-browser.json"))
    assert [rung["button"].get("detail") for rung in tab.state["ladder"][1:3]] == [
        "2 wins, 5 losses",
        "Next to beat",
    ]
    assert tab.state["tiles"][0]["label"] == "Continue learning"
    tab.press("Continue the game")
    assert (tab.game.turns, tab.state["pace"]) == (4, 2)
    tab.move(tab.first_move())
    assert len(games(tab.stored)) == 1


def test_storage_of_version_2_opens_whole():
    tab = Tab("", sample("v2-browser.json"))
    assert record(tab.stored) == {"Greedy bot": "3 wins, 5 losses"}
    assert Tab("rules=quick&deal=7", dict(tab.stored)).game.turns > 3
    tab.press("Continue the game")
    tab.play_out()
    assert record(tab.stored) == {"Greedy bot": "3 wins, 5 losses"}  # its result was there already
    tab.ask("lesson", value="first-game")
    assert len(tab.screen.learn.step.game.moves) > 0
    tab.ask("lesson", value="aces")
    tab.move("A to 1")
    tab.ask("map")
    assert (tab.marks[OUR_LESSONS["aces"].steps[0].key], tab.state["handIn"]["name"]) == ("helped", "Аня")


def test_a_saved_file_of_version_1_with_the_games_of_version_3_opens_whole():
    stored = json.loads((SAMPLES / "v1-saved-browser.json").read_text(encoding="utf-8"))["items"]
    assert (len(games(stored)), Tab("page=custom", stored).fields["name 0"]) == (3, "Аня")
    tab = Tab("", stored, clock=datetime(2026, 12, 31, tzinfo=UTC).timestamp() * 1000)
    assert "Streak: 1 day" in tab.state["tiles"][1]["detail"]
    tab.press("Continue the match")
    assert tab.state["side"]["score"] == "Round 2, to 25 · Аня 2, Player 2 0"


def test_the_form_outlasts_a_reload_and_is_remembered_without_its_deal_number():
    tab = Tab("rules=classic")
    tab.press("Match")
    tab.fill(preset="skipbo", seat_1="human", deal="12")
    tab.ask("field", name="name 1", value="Боря")
    filled = tab.fields
    assert (tab.reload().fields, filled["target"]) == (filled, 500)
    assert Tab("page=custom", tab.stored).fields == filled | {"deal": ""}
    tab.press("Play")
    assert Tab("", tab.stored).state["actions"][1]["detail"] == "The Skip-Bo rules · Random bot"
    assert Tab("page=custom&rules=easy", tab.stored).fields["preset"] == "easy"
    assert (
        Tab("page=custom", {"setting:form": {"preset": 5, "seat 9": "x", "players": 3}}).fields["players"]
        == 3
    )
