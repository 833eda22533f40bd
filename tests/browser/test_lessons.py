import re
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import expect

import hatred_nb as hn
from hatred_nb.engine.game import moments
from hatred_nb.engine.moves import END
from hatred_nb.lessons.courses import COURSES, OUR_LESSONS
from hatred_nb.lessons.puzzles import best_line
from hatred_nb.screens.table.scene import source_zone, target_zone
from hatred_nb.solver import Solver
from tests.browser import harness
from tests.browser.harness import PHONE, button, settle, zone
from tests.lessons.test_own_lessons import SOURCE


def zones_of(text):
    move = hn.Move.from_text(text)
    source = f'[data-zone="{source_zone(move, 0, hn.Rules())}"][data-playable]'
    return source, f'[data-zone="{target_zone(move, 0)}"][data-target]'


def play_by_clicks(table, press, text):
    """``press`` is given the selector of each thing to click, in turn."""
    source, target = zones_of(text)
    press(source)
    if table.locator("[data-target]").count():
        press(target)


def do_lessons(table, press, lessons):
    for step in (step for lesson in lessons for step in lesson.steps):
        for move in step.solution:
            play_by_clicks(table, press, move)
        press(".hn-aids [data-playable]")


def test_a_first_visit_is_invited_and_finishes_two_lessons_which_a_reload_keeps(site, new_page):
    page = new_page(f"{site.url}?pace=0", device=PHONE, locale="ru-RU")
    button(page, "Научиться за десять минут").tap()
    table = page.locator(".hn-table")
    expect(table.locator(".hn-pointed")).to_have_attribute("data-zone", "hand:0:1")
    do_lessons(table, lambda selector: harness.click(table, selector), COURSES[0].lessons[:2])
    settle(table)
    page.get_by_role("link", name="Учиться").tap()
    table.locator(".hn-tile").first.wait_for()
    page.reload()
    expect(page.locator(".hn-tile.hn-done")).to_have_count(2)
    page.get_by_label("Ваше имя").fill("Аня")
    with page.expect_download() as started:
        button(page, "Скачать отчёт для учителя").tap()
    summary = Path(started.value.path()).read_text(encoding="utf-8")
    assert (summary.count("✓"), "Аня" in summary) == (2, True)


def test_a_lesson_by_keyboard_alone(site, new_page):
    page = new_page(f"{site.url}?lesson=table&pace=0")
    table = page.locator(".hn-table")
    settle(table)
    harness.tab_to(page, "[data-playable]")

    def press(selector):
        table.locator(selector).wait_for()
        harness.tab_to(page, selector, key="ArrowRight")
        page.keyboard.press("Enter")

    do_lessons(table, press, COURSES[0].lessons[:1])
    expect(page).to_have_url(re.compile(f"lesson={COURSES[0].lessons[1].name}"))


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


def test_a_puzzle_is_lost_explained_and_won_by_clicks_and_stays_solved(site, new_page):
    page = new_page(f"{site.url}?lesson=puzzle-4&pace=0", device=PHONE)
    table, game = page.locator(".hn-table"), OUR_LESSONS["puzzle-4"].steps[0].position
    settle(table)
    expect(table.locator(".hn-far .hn-group")).to_have_count(len({card.rank for card in game.view(1).hand}))
    expect(table.locator(".hn-notes")).to_contain_text("the stock is gone")
    while not table.locator(".hn-mistake").count():
        harness.step(table, tap=True)
    above, remark, below = (
        table.locator(part).bounding_box() for part in (".hn-middle", ".hn-mistake", ".hn-near")
    )
    assert above["y"] + above["height"] <= remark["y"] <= below["y"] - remark["height"]  # it covers no card
    button(table, "Show why").tap()
    for moment, move in winning_line(game):
        if moment.position.seat == 0 and moment.legal_moves != (END,):
            play_by_clicks(table, lambda selector: harness.click(table, selector), str(move))
    expect(table.locator(".hn-solved")).to_contain_text("You win! The key was")
    button(table, "Next puzzle").tap()
    expect(page).to_have_url(re.compile("lesson=puzzle-5"))
    button(table, "All lessons").tap()
    table.locator(".hn-puzzle").first.wait_for()
    page.reload()
    expect(page.locator(".hn-puzzle.hn-done")).to_have_attribute("data-lesson", "puzzle-4")


def test_a_classic_lesson_by_clicks_with_arrows_to_the_card_and_the_side_pile(site, new_page):
    table = new_page(f"{site.url}?lesson=classic-turn&pace=0").locator(".hn-table")
    settle(table)
    for name in ("hand:0:11", "side:0:1"):
        expect(table.locator(".hn-pointed")).to_have_attribute("data-zone", name)
        zone(table, name).click()
    button(table, "Next").click()
    expect(table.locator(".hn-heading")).to_contain_text("Step 2 of 2")
    play_by_clicks(table, lambda selector: harness.click(table, selector), "5 to side 2")
    expect(table.locator(".hn-solved")).to_be_visible()


def winning_line(game):
    line = moments(best_line(Solver(), game))[len(game.moves) :]
    return [(before, after.move) for before, after in pairwise(line)]
