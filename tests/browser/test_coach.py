"""Hints, the tutor and the review, by clicks."""

from playwright.sync_api import expect

import hatred_nb as hn
from tests.browser.accessibility import check_screen
from tests.browser.harness import PHONE, button, download, settle, sit_at, tab_to, zone
from tests.screens.test_coach import lost_game, missed_pile, trap

COMPILING = {"timeout": 90_000}


def test_a_hint_the_tutor_and_a_review_on_a_phone(new_table):
    table = new_table(device=PHONE)
    sit_at(table, trap())
    button(table, "Hint").click()
    expect(zone(table, "hand:0:5")).to_contain_class("hn-pointed", **COMPILING)
    expect(table.locator(".hn-pointed")).to_have_count(1)
    button(table, "Show the move").click()
    expect(zone(table, "centre:2")).to_contain_class("hn-pointed")
    expect(table.locator(".hn-hint .hn-whisker")).to_have_count(2)
    check_screen(table.page)

    table.get_by_role("switch", name="Tutor").check()
    settle(table)
    zone(table, "hand:0:12").click()
    warning = table.get_by_role("dialog", name="There is a better move")
    expect(warning).to_be_in_viewport()
    centre, box, hand = (
        part.bounding_box() for part in (table.locator(".hn-middle"), warning, table.locator(".hn-near"))
    )
    assert centre["y"] + centre["height"] <= box["y"] <= hand["y"] - box["height"]
    check_screen(table.page)
    button(table, "Take it back").click()
    settle(table)
    assert hn.Game.from_text(download(table)).moves == ()
    table.page.reload()  # the switch is stored
    settle(table)
    zone(table, "hand:0:12").click()
    warning.wait_for()
    table.page.keyboard.press("Escape")  # which takes the move back too
    expect(warning).to_have_count(0)
    settle(table)
    zone(table, "hand:0:12").click()
    button(table, "Play it anyway").click()
    settle(table)
    zone(table, "hand:0:5").click()

    button(table.get_by_role("dialog"), "Review").click()
    table.get_by_role("button", name="Q♠ on centre pile 1").click()
    settle(table)
    check_screen(table.page)
    zone(table, "hand:0:5").click()
    expect(table.locator(".hn-status")).to_contain_text("that is the best move")
    plot = table.locator(".hn-plot")
    plot.click(position={"x": plot.bounding_box()["width"] - 2, "y": 40})
    expect(table.locator(".hn-move-count")).to_have_text("Move 5 of 5")
    button(table, "Back to the table").click()
    button(table, "Open all cards").click()
    expect(table.locator(".hn-far").get_by_role("img", name="king of diamonds")).to_be_visible()


def test_a_searching_bot_that_starts_makes_its_move_once_the_table_is_up(new_table):
    table = new_table("rules=classic&deal=7&starter=1&opponent=expert&pace=0")
    assert hn.Game.from_text(download(table)).turns == 2


def test_a_hint_and_a_review_by_keyboard(new_table):
    table = new_table()
    page = table.page
    sit_at(table, trap())
    tab_to(page, "[data-action=hint]", "Shift+Tab")
    for sign in (".hn-pointed", ".hn-hint li"):
        page.keyboard.press("Enter")
        table.locator(sign).first.wait_for(**COMPILING)
        settle(table)
    assert hn.Game.from_text(download(table)).moves == ()
    sit_at(table, lost_game())
    tab_to(page, ".hn-dialog [data-action=review]")
    page.keyboard.press("Enter")
    table.locator(".hn-mistake-row").wait_for()
    spoken = table.get_by_role("log").locator("p").all_text_contents()
    assert spoken.count(spoken[-1]) == 1
    assert table.evaluate("(table) => table.contains(document.activeElement)")
    tab_to(page, ".hn-mistake-row")
    page.keyboard.press("Enter")
    expect(zone(table, "hand:0:5")).to_be_focused()


def test_a_reason_and_a_review_lead_to_their_lessons(new_table):
    table = new_table("rules=classic&deal=23&pace=0", device=PHONE)
    button(table, "Hint").click()
    button(table, "Show the move").click(**COMPILING)
    check_screen(table.page)
    button(table, "Lesson: Reaching the pile’s top").click()
    expect(table.page.get_by_text("count the way to your pile’s top").first).to_be_visible()

    table = new_table()
    sit_at(table, missed_pile())
    button(table.get_by_role("dialog"), "Review").click()
    button(table, "Lesson: The pile comes first").click()
    expect(table.page.get_by_text("One place needs a five").first).to_be_visible()
