"""Hints, the tutor and the review, by clicks."""

import re

from playwright.sync_api import expect

import hatred_nb as hn
from tests.browser.accessibility import check_screen
from tests.browser.harness import PHONE, button, download, from_menu, settle, sit_at, switch_on, tab_to, zone
from tests.screens.test_coach import lost_game, trap

COMPILING = {"timeout": 90_000}
WATCH_PLOT = """(table) => new MutationObserver(() => {
    const plot = table.querySelector(".hn-curve:not([hidden]) .hn-plot");
    if (plot) window.pointerEventsAtFirst ??= getComputedStyle(plot).pointerEvents;
}).observe(table, {subtree: true, attributes: true})"""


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

    switch_on(table, "Tutor")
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

    expect(table.locator(".hn-coach-line")).to_contain_text("The coach found 1 mistake.")
    check_screen(table.page)
    button(table, "Try turn 1 again").click()
    expect(table.locator(".hn-review-head")).to_be_in_viewport(ratio=1)
    expect(table.page).to_have_url(re.compile("retry=0"))
    table.page.reload()
    expect(table.locator(".hn-status")).to_contain_text("Find a better move")
    settle(table)
    check_screen(table.page)
    zone(table, "hand:0:5").click()
    expect(table.locator(".hn-status")).to_contain_text("that is the best move")
    plot = table.locator(".hn-plot")
    plot.click(position={"x": plot.bounding_box()["width"] - 2, "y": 40})
    expect(table.locator(".hn-move-count")).to_have_text("Move 5 of 5")
    expect(table.page).to_have_url(re.compile("move=5"))
    table.page.reload()
    expect(table.locator(".hn-move-count")).to_have_text("Move 5 of 5")
    table.page.go_back()
    from_menu(table, "Open all cards")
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


def test_the_second_click_of_a_double_click_on_review_does_not_reach_its_plot(new_table):
    sit_at(table := new_table(), lost_game())
    expect(table.locator(".hn-coach-line")).to_contain_text("The coach found", **COMPILING)
    table.evaluate(WATCH_PLOT)
    button(table.get_by_role("dialog"), "Review").click()
    table.locator(".hn-plot").click(position={"x": 500, "y": 40})
    expect(table.locator(".hn-move-count")).to_have_text("Move 3 of 5")
    assert table.page.evaluate("pointerEventsAtFirst") == "none"


def test_a_hint_on_a_desktop_is_whole_and_leads_to_its_lesson(new_table):
    table = new_table("rules=classic&deal=23&pace=0&lang=ru")
    for sign in (".hn-pointed", ".hn-hint li"):
        table.locator("[data-action=hint]").press("Enter")
        table.locator(sign).first.wait_for(**COMPILING)
    expect(hint := table.locator(".hn-hint")).to_be_in_viewport(ratio=1)
    assert hint.evaluate("(hint) => hint.scrollHeight <= hint.clientHeight")
    table.locator(".hn-to-lesson").click()
    table.locator(".hn-task").wait_for()
