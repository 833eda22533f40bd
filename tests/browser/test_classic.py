"""The classic style at the table."""

from playwright.sync_api import expect

import hatred_nb as hn
from tests.browser import harness
from tests.browser.harness import button, download, settle, sit_at, zone


def moves(table):
    return [str(move) for move in hn.Game.from_text(download(table)).moves]


def test_only_a_deliberate_click_or_drag_discards_and_no_card_stays_selected(new_table):
    table = new_table()
    cards = {
        "hand": "9S 9H 7S",
        "pile": "5 5",
        "other_hands": "J J J J J",
        "other_piles": "Q Q",
        "stock": "8 8 8 8 8 8",
    }
    sit_at(table, hn.position("classic", sides="AS", **cards))
    zone(table, "side:0:2").click()  # nothing is selected
    zone(table, "hand:0:9").dblclick()
    zone(table, "side:0:1").click()  # its ace fits, so the click may be meant for that
    button(table, "Cancel").click()
    zone(table, "hand:0:7").click()
    zone(table, "centre:1").click()  # refused, which puts the card down
    expect(table.locator(".hn-selected")).to_have_count(0)
    assert moves(table) == []

    zone(table, "hand:0:9").click()
    zone(table, "side:0:2").click()
    settle(table)
    expect(table.locator(".hn-selected, [data-target]")).to_have_count(0)
    zone(table, "hand:0:7").drag_to(zone(table, "side:0:1"), source_position={"x": 15, "y": 30})
    settle(table)
    assert moves(table)[::2] == ["9S to side 2", "7S to side 1"]
    table.locator(".hn-far .hn-sides").click()
    expect(table.get_by_role("dialog", name="Side piles").get_by_role("img")).to_have_count(5)


def test_a_game_by_keyboard(new_table):
    table = new_table(f"{harness.SHORT_GAME}&pace=0")
    harness.tab_to(table.page, "[data-playable]")
    while harness.status(table) != "over":
        assert table.evaluate(
            "() => document.activeElement.matches('[data-playable]:not(.hn-quiet), [data-target]')"
        )
        table.page.keyboard.press("Enter")
        settle(table)
    expect(table.get_by_role("dialog")).to_contain_text("The game lasted")
