"""Nothing is lost: reloads, a restarted server, bad storage, two tabs, and moving between sections."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hatred_nb.engine.game import start_of
from tests.browser import harness
from tests.browser.harness import CUT_OFF, button, context_with, from_menu, game_at, play_out, settle, step
from tests.helpers import greedy_game

STORED = json.loads((Path(__file__).parent.parent / "samples" / "v1-browser.json").read_text())


def test_a_restart_changes_nothing_in_a_game_a_lesson_or_a_form_and_the_game_is_played_to_its_end(new_page):
    with harness.site() as server:
        queries = ("rules=quick&deal=7&pace=0", "lesson=stopping&pace=0", "pace=0")
        pages = game, lesson, form = [new_page(f"{server.url}?{each}", excuse=CUT_OFF) for each in queries]
        for _ in range(3):
            step(table := game.locator(".hn-table"))
        from_menu(table, "Share this deal")
        step(lesson.locator(".hn-table"))
        button(lesson, "Hint").click()
        lesson.locator(".hn-remark").wait_for()
        button(form, "More options").click()
        form.get_by_label("Deal number").fill("1234")
        form.locator("[data-field=players]").select_option("3")
        expect(form.locator("[data-field^=seat]")).to_have_count(3)
        table.get_by_role("dialog").wait_for()
        before = [line for page in pages for line in page.locator("main").aria_snapshot().splitlines()]
        server.kill()
        for page in pages:
            expect(page.locator(".hn-banner")).to_contain_text("come back by itself")
    with harness.site(port=server.port) as restarted:
        for page in pages:
            expect(page.locator(".hn-banner")).to_be_empty(timeout=20_000)
        button(lesson, "Show the move").click(trial=True)
        assert [
            line for page in pages for line in page.locator("main").aria_snapshot().splitlines()
        ] == before
        button(table, "Close").click()
        play_out(table)
        assert game_at(table) == greedy_game("quick", deal=7)
        expect(table.get_by_role("dialog")).to_contain_text("Greedy bot: you have")
        button(form, "Play").click()
        assert (game_at(form.locator(".hn-table")).deal, form.locator(".hn-far").count() > 0) == (1234, True)
        button(lesson, "Show the move").click()
        expect(lesson.locator(".hn-remark")).to_contain_text("Play")
        assert "Traceback" not in restarted.log()
        for page in pages:
            page.close()


def test_a_visitor_to_a_full_server_is_told_and_gets_in_when_another_leaves(new_page):
    with harness.site("--max-visitors", "1") as server:
        first = new_page(server.url)
        first.locator(".hn-start").wait_for()
        second = new_page(server.url)
        expect(second.get_by_text("The room is full")).to_be_visible()
        first.close()
        second.locator(".hn-start").wait_for()
        second.close()


def test_two_tabs_keep_their_own_games_and_a_third_is_offered_both(site, new_table, new_page):
    first = new_table("deal=1&pace=0")
    second = new_table("deal=2&pace=0", context=first.page.context)
    for table in (first, second, first):
        step(table)
    first.get_by_label("Pace").select_option("Fast")
    games = [game_at(table) for table in (first, second)]
    first.page.reload()
    settle(first)
    assert game_at(first) == games[0]
    second.page.goto("about:blank")

    third = new_page(site.url, context=first.page.context)
    expect(third.locator(".hn-resume")).to_have_count(2)
    third.locator(".hn-resume").last.click()
    assert game_at(third.locator(".hn-table")) == games[1]
    expect(third.get_by_label("Pace")).to_have_value("0.5")


def test_storage_of_version_1_opens_whole_among_damaged_items(site, browser, new_page):
    damaged = {
        f"hatred-nb:1:{key}": "{oops" for key in ("game:a", "setting:auto", "record:random", "step:aces:0")
    }
    damaged |= {"hatred-nb:1:game:b": '{"text": "nonsense", "at": 9e12}', "hatred-nb:1:game:c": "null"}
    with context_with(
        browser, f"if (location.host) Object.assign(localStorage, {json.dumps(STORED | damaged)})"
    ) as context:
        page = new_page(site.url, context=context)
        expect(page.locator(".hn-record")).to_have_text(
            "Соперник — Жадный бот. На вашем счету 2 победы и 5 поражений.", timeout=40_000
        )
        page.locator(".hn-resume").click()
        expect(page.locator(".hn-log li").first).to_have_text("Жадный бот берёт В♦ из своей стопки.")
        expect(page.get_by_label("Темп")).to_have_value("2")
        page.goto("about:blank")


@pytest.mark.parametrize(
    "script",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError'); }",
        "for (const area of ['localStorage', 'sessionStorage']) Object.defineProperty(window, area, "
        "{ get() { throw new DOMException('forbidden', 'SecurityError'); } })",
    ],
    ids=["full", "forbidden"],
)
def test_a_game_and_a_lesson_go_on_without_storage(browser, new_table, script):
    with context_with(browser, script) as context:
        table = new_table(context=context)
        step(table)
        step(table)
        assert game_at(table).turns > 1
        table.page.get_by_role("link", name="Learn").click()
        button(table.page, "Start learning").click()
        step(table)
        expect(table.locator(".hn-solved")).to_be_visible()
        table.page.goto("about:blank")


def test_moving_between_sections_keeps_the_game(new_table):
    table = new_table()
    step(table)
    before, page = game_at(table), table.page
    for name, section in [("Learn", ".hn-tile"), ("Rules", ".hn-rules"), ("Play", ".hn-side")]:
        page.get_by_role("link", name=name).click()
        page.locator(section).first.wait_for()
    button(table, "New game").click()
    page.locator(".hn-resume").click()
    assert game_at(table) == before


def test_a_game_that_goes_on_after_a_reload_is_offered_once(new_table):
    table = new_table()
    step(table)
    table.page.reload()
    settle(table)
    step(table)
    button(table, "New game").click()
    expect(table.page.locator(".hn-resume")).to_have_count(1)
    table.page.locator(".hn-sheet .hn-primary").click()
    settle(table)
    expect(table.page).not_to_have_url(re.compile("deal="))


def test_back_and_forward_go_through_the_sections_and_the_rules_follow_the_game(new_table):
    table = new_table("rules=skipbo&deal=7&pace=0")
    page, before = table.page, game_at(table)
    rules = page.locator(".hn-rules h2")
    page.get_by_role("link", name="Rules").click()
    expect(rules).to_have_text("The Skip-Bo rules")
    expect(page.locator(".hn-rules")).not_to_contain_text(re.compile(r"\b(king|ace|queen)", re.IGNORECASE))
    page.get_by_role("link", name="Learn").click()
    page.locator("[data-lesson=table]").click()
    step(table)
    page.get_by_role("link", name="Rules").click()
    expect(rules).to_have_text("Rules")
    for section in (".hn-solved", ".hn-tile", ".hn-rules", ".hn-with-sides"):
        page.go_back()
        page.locator(section).first.wait_for()
    assert game_at(table) == before
    page.go_forward()
    expect(rules).to_have_text("The Skip-Bo rules")


def test_a_shared_link_deals_the_same_cards_and_holds_no_token(new_table):
    table = new_table("rules=easy,jokers=3&deal=7&dealer=0&opponent=random&token=secret&pace=0")
    from_menu(table, "Share this deal")
    link = table.locator(".hn-copy").input_value()
    assert "secret" not in link
    ours = start_of(game_at(table))
    table.page.goto(link)
    settle(table)
    assert start_of(game_at(table)) == ours


def test_back_from_a_game_leads_to_the_start_page_and_forward_to_the_game(site, new_page):
    page = new_page(f"{site.url}?pace=0")
    button(page, "Play").click()
    settle(table := page.locator(".hn-table"))
    before = game_at(table)
    page.go_back()
    page.locator(".hn-resume").wait_for()
    page.go_forward()
    assert game_at(table) == before
