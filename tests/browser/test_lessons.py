from pathlib import Path

from playwright.sync_api import expect

import hatred_nb as hn
from hatred_nb.lessons.courses import COURSES
from tests.browser import harness
from tests.browser.harness import PHONE, button, settle, zone
from tests.lessons.test_learn import SOURCE


def zone_of(move):
    move = hn.Move.from_text(move)
    return {"hand": f"hand:0:{move.rank}", "pile": "pile:0", "stock": "stock", None: "end"}[move.source]


def do_the_core_course(table, press):
    """``press`` is given the selector of each thing to click, in turn."""
    for lesson in COURSES[0].lessons:
        for step in lesson.steps:
            for move in step.solution:
                press(f'[data-zone="{zone_of(move)}"][data-playable]')
                if table.locator("[data-target]").count():
                    press(f'[data-zone="centre:{hn.Move.from_text(move).to}"][data-target]')
            press(".hn-aids [data-playable]")
    table.page.locator(".hn-log li").first.wait_for(state="attached")  # a full game has begun


def test_a_first_visit_is_invited_and_finishes_the_core_course_which_a_reload_keeps(site, new_page):
    page = new_page(f"{site.url}?pace=0", device=PHONE, locale="ru-RU")
    button(page, "Впервые здесь? Научим за десять минут").tap()
    table = page.locator(".hn-table")
    expect(table.locator(".hn-pointed")).to_have_attribute("data-zone", "hand:0:1")
    do_the_core_course(table, lambda selector: harness.click(table, selector))
    page.get_by_role("link", name="Учиться").tap()
    table.locator(".hn-tile").first.wait_for()
    page.reload()
    expect(page.locator(".hn-tile.hn-done")).to_have_count(len(COURSES[0].lessons), timeout=40_000)
    page.get_by_label("Ваше имя").fill("Аня")
    with page.expect_download() as started:
        button(page, "Скачать отчёт для учителя").tap()
    summary = Path(started.value.path()).read_text(encoding="utf-8")
    assert (summary.count("✓"), "Аня" in summary) == (len(COURSES[0].lessons), True)


def test_the_core_course_by_keyboard_alone(site, new_page):
    page = new_page(f"{site.url}?lesson=table&pace=0")
    table = page.locator(".hn-table")
    settle(table)
    harness.tab_to(page, "[data-playable]")

    def press(selector):
        table.locator(selector).wait_for()
        harness.tab_to(page, selector, key="ArrowRight")
        page.keyboard.press("Enter")

    do_the_core_course(table, press)


def test_a_teachers_lesson_opens_by_link_with_its_text_as_text_and_gives_help(tmp_path, new_page):
    (tmp_path / "mine.py").write_text(SOURCE, encoding="utf-8")
    with harness.site("--lessons", tmp_path / "mine.py") as server:
        page = new_page(f"{server.url}?lesson=my-threes")
        table = page.locator(".hn-table")
        settle(table)
        expect(table.locator(".hn-task")).to_have_text("Положите тройку {и} <b>всё</b>")
        button(table, "Hint").click()
        expect(table.locator(".hn-pointed")).to_have_count(1)
        button(table, "Show the move").click()
        expect(table.locator(".hn-pointed")).to_have_count(2)
        zone(table, "hand:0:3").click()
        button(table, "Finish").click()
        expect(table.locator(".hn-tile.hn-done")).to_contain_text("My threes")
        page.goto("about:blank")
