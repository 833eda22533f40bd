import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import hatred_nb as hn
from hatred_nb.engine.game import tags
from tests.browser.harness import (
    DESKTOP,
    PHONE,
    button,
    download,
    settle,
    sit_at,
    step,
    switch_on,
    upload,
    zone,
)
from tests.helpers import texts

MARKUP = "<img src=x onerror=alert(1)>"


def moves_made(table):
    return texts(hn.Game.from_text(download(table)).moves)


def drag(table, source, target):
    mouse = table.page.mouse
    start, end = zone(table, source).bounding_box(), zone(table, target).bounding_box()
    mouse.move(start["x"] + 20, start["y"] + 40)
    mouse.down()
    mouse.move(end["x"] + 30, end["y"] + 40, steps=5)
    mouse.up()
    settle(table)


def test_a_bad_parameter_gets_a_message_and_the_form(site, new_page):
    page = new_page(f"{site.url}?deal=7&rules={quote(MARKUP)}&opponent={quote(MARKUP)}&pace=-1&lang=xx")
    alert = page.get_by_role("alert")
    expect(alert).to_contain_text(MARKUP)
    expect(alert).to_contain_text("pace must be a number")
    assert page.locator("img, .hn-table").count() == 0


def test_a_double_click_plays_one_move_which_undo_takes_back(new_table):
    table = new_table()
    for delay in (0, 120):
        zone(table, "pile:0").dblclick(delay=delay)
        settle(table)
        assert hn.Game.from_text(download(table)).turns == 3
        button(table, "Undo").click()
        expect(table.locator(".hn-assisted")).to_be_visible()
    sit_at(table, hn.position(hand="AS 2S"))
    switch_on(table, "Play forced moves for me")
    expect(table.locator(".hn-text")).to_have_text("Play another card, or end your turn.")


def test_clicks_drags_and_jokers(new_table):
    table = new_table()
    sit_at(table, hn.position(hn.Rules(jokers=2), hand="AS AH 9S X X", centre="4"))
    assert table.locator("[data-target]").count() == 0
    zone(table, "hand:0:9").click()
    expect(table.locator(".hn-notice")).to_contain_text("9♠ does not fit")
    drag(table, "hand:0:1", "centre:1")
    expect(table.locator(".hn-notice")).to_contain_text("waiting for a five")
    drag(table, "hand:0:1", "centre:4")
    zone(table, "hand:0:0").click()
    expect(table.locator("[data-target]")).to_have_count(4)
    zone(table, "centre:1").click()
    settle(table)
    assert moves_made(table) == ["AS to 4", "X to 1"]

    sit_at(table, hn.position(hn.Rules(jokers=1, any_higher=True), hand="X 2S", centre="10"))
    zone(table, "hand:0:0").click()
    zone(table, "centre:1").click()
    expect(table.locator("[data-target]")).to_have_text(["J", "Q", "K"])
    button(table, "Q").click()
    settle(table)
    assert moves_made(table)[0] == "X as Q to 1"


def test_the_opponents_moves_are_shown_one_by_one_with_cards_in_flight(new_table):
    table = new_table("deal=7&pace=0.5")
    sit_at(table, hn.position(hand="9S", pile="8C ...", other_hands="AH 2H 3H JS JD JC QS QD"))
    table.evaluate("""(table) => {
        window.seen = {tops: new Set(), flights: 0};
        new MutationObserver(() => {
            seen.tops.add(table.querySelector('[data-zone="centre:1"] use')?.getAttribute("href"));
            seen.flights += table.querySelectorAll(".hn-air svg").length;
        }).observe(table, {childList: true, subtree: true});
    }""")
    step(table)
    assert table.evaluate("[...seen.tops].filter(Boolean)") == ["#hn-en-AH", "#hn-en-2H", "#hn-en-3H"]
    assert table.evaluate("seen.flights") > 0
    expect(table.locator(".hn-log li").first).to_have_text("Greedy bot plays 3♥ on centre pile 1.")


def test_a_refused_file_or_text_leaves_the_game_alone_and_a_pasted_game_opens(new_table, tmp_path):
    table = new_table()
    step(table)
    before, problem, box = download(table), table.locator(".hn-paste-problem"), table.get_by_role("textbox")
    upload(table, f"{before}{MARKUP}\n".encode())
    expect(problem).to_contain_text(f"“{MARKUP}” is not a move")
    button(table, "Close").click()
    (huge := tmp_path / "huge.hatred").write_bytes(b"#" * 12_000_000)
    upload(table, huge)
    expect(problem).to_contain_text("larger than 1 MB")
    box.fill(before[:50])
    button(table, "Open the game").click()
    expect(problem).to_contain_text("incomplete")
    expect(box).to_have_value(before[:50])
    assert table.locator("img").count() == 0
    box.fill(f"Look at this!\n{hn.Game(deal=8).to_text()}")
    button(table, "Open the game").click()
    expect(table.get_by_role("dialog")).to_have_count(0)
    table.page.go_back()
    expect(table.page).to_have_url(re.compile("deal=7"))
    assert download(table) == before


# Both clicks are made before either is answered, as on a slow link.
TWO_CLICKS = (
    """(table, zones) => zones.forEach((zone) => table.querySelector(`[data-zone="${zone}"]`).click())"""
)


@pytest.mark.parametrize("pace", [0, 0.2])
def test_nothing_that_was_said_of_a_hand_outlasts_it_at_a_shared_screen(new_table, pace):
    table = new_table(f"rules=quick&deal=3&opponent=human&pace={pace}")
    game = hn.position(hand="8S", pile="5C ...", stock="9D ...")
    tags(game).seats = ("human", "human")
    sit_at(table, game)
    step(table)
    zone(table, "hand:0:8").click()
    expect(table.get_by_role("log")).to_contain_text("8♠")
    table.evaluate(TWO_CLICKS, ["hand:0:8", "stock"])
    expect(table.locator(".hn-curtain")).to_be_visible()
    settle(table)
    assert re.findall("8♠|9♦", table.text_content()) == []
    expect(table.get_by_role("log")).to_contain_text("Player 2")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_forty_cards_eight_players_and_twelve_centre_piles_stay_usable(new_table, device):
    table = new_table(device=device)
    rules = hn.Rules(players=8, centre_piles=12, jokers=1)
    sit_at(
        table,
        hn.position(rules, hand="A 2 3 4 5 6 7 8 9 10 J Q K " * 3 + "X", centre="A 2 3 4 5 6 7 8 9 10 J Q"),
    )
    assert table.page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
    for control in table.locator(".hn-felt button").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    for card in table.locator(".hn-group[data-playable]").all():
        card.click(trial=True)  # fails if something covers it
