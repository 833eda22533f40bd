"""Nothing is lost: reloads, a restarted server, Back and Forward, and the browser's storage."""

import json
from pathlib import Path

from playwright.sync_api import expect

import hatred_nb as hn
from tests.browser import harness
from tests.browser.harness import (
    CUT_OFF,
    PHONE,
    button,
    context_with,
    from_menu,
    game_at,
    step,
)

STORED = json.loads((Path(__file__).parent.parent / "samples" / "v1-browser.json").read_text())
LASTING_ITEMS = """() => Object.fromEntries(Object.entries(localStorage)
    .filter(([key, text]) => key.startsWith("hatred-nb:") && !["{oops", "null"].includes(text))
    .map(([key, text]) => [key, JSON.parse(text)]))"""
FILL_STORAGE = """() => {
    for (let size = 1 << 22, count = 0; size >= 1; ) {
        try { localStorage.setItem(`filler ${count++}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""


def test_a_restart_changes_nothing_in_a_game_a_lesson_or_a_form(new_page):
    with harness.site() as server:
        queries = ("rules=quick&deal=7&pace=0", "lesson=stopping&pace=0", "page=custom&pace=0")
        pages = game, lesson, form = [new_page(f"{server.url}?{each}", excuse=CUT_OFF) for each in queries]
        for _ in range(3):
            step(table := game.locator(".hn-table"))
        from_menu(table, "Share")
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
        step(table)
        assert len(game_at(table).moves) > 3
        form.get_by_label("Deal number").press("Enter")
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


def test_a_newcomer_plays_a_card_in_two_taps_and_back_forward_and_reload_keep_every_page(site, new_page):
    page = new_page(site.url, device=PHONE)
    table, play = page.locator(".hn-table"), page.locator("[data-play]")
    expect(page.locator(".hn-lobby .hn-card").first).to_be_in_viewport(ratio=1)
    expect(play).to_be_in_viewport(ratio=1)
    play.tap()
    expect(page.locator(".hn-comparison .hn-best")).to_be_visible()
    table.locator(".hn-group[data-playable]").first.tap()
    table.locator(".hn-centre .hn-card").first.wait_for()
    before = game_at(table)

    from_menu(table, "New game")
    page.get_by_label("Rules").select_option("skipbo")
    page.get_by_label("Player 2").select_option("human")
    page.get_by_label("Player 2: name").wait_for()
    page.reload()
    expect(page.get_by_label("Player 2", exact=True)).to_have_value("human")
    page.get_by_role("link", name="Rules").tap()
    expect(page.locator(".hn-rules h2")).to_have_text("The Skip-Bo rules")
    page.get_by_role("link", name="Learn").tap()
    page.locator("[data-lesson=table]").tap()
    expect(table.locator(".hn-task")).to_contain_text("Tap the ace")
    for section in (".hn-tile", ".hn-rules", ".hn-custom-game", ".hn-side", ".hn-lobby"):
        page.go_back()
        page.locator(section).first.wait_for()
    expect(page.locator(".hn-lobby .hn-primary")).to_contain_text("Continue the game")
    page.go_forward()
    assert game_at(table) == before


def test_all_that_version_1_kept_is_saved_cleared_in_every_tab_and_restored(site, new_page, new_table):
    damaged = {
        f"hatred-nb:1:{key}": "{oops" for key in ("game:a", "setting:auto", "record:random", "step:aces:0")
    }
    damaged |= {"hatred-nb:1:game:b": '{"text": "nonsense", "at": 9e12}', "hatred-nb:1:game:c": "null"}
    others = {"hatred-nb:1:answer:a": '"No"', "another site": "stays"}
    page = new_page(f"{site.url}built/page.css", excuse=("favicon",))
    page.evaluate("(items) => void Object.assign(localStorage, items)", STORED | damaged | others)
    table = new_table("rules=easy,jokers=3&deal=7&token=secret&pace=0&lang=en", context=page.context)
    step(table)
    from_menu(table, "Share")
    assert (
        table.locator(".hn-copy")
        .input_value()
        .endswith(f"\n{site.url}?rules=hatred,jokers%3D3,any_start%3Dyes,any_higher%3Dyes&deal=7")
    )
    page.goto(f"{site.url}?page=games&lang=en")
    expect(rows := page.locator("[data-game]")).to_have_count(2)
    before = page.evaluate(LASTING_ITEMS)
    with page.expect_download() as saved:
        button(page, "Save to a file").click()

    button(page, "Clear everything").click()
    button(page.get_by_role("dialog"), "Clear everything").click()
    for each in (page, table.page):
        each.locator(".hn-lobby").wait_for()
    assert page.evaluate("({...localStorage})") == {"another site": "stays"}

    page.get_by_role("link", name="My games").click()
    for file, words in ((Path(__file__), "nothing was changed"), (saved.value.path(), "have been added")):
        with page.expect_file_chooser() as chooser:
            button(page, "Restore from a file").click()
        chooser.value.set_files(file)
        expect(page.get_by_role("status")).to_contain_text(words)
    expect(rows).to_have_count(2)
    assert page.evaluate(LASTING_ITEMS) == before
    with page.expect_download() as game:
        button(rows.first, "Download").click()
    assert hn.load(game.value.path()).rules.jokers == 3
    button(rows.last, "Continue").click()
    expect(page.locator(".hn-log li").first).to_have_text("Greedy bot takes J♦ from their pile.")


def test_a_full_storage_says_so_loses_nothing_and_takes_the_game_once_there_is_room(site, new_table):
    table = new_table("rules=quick&deal=7&pace=0")
    page, banner = table.page, table.page.locator(".hn-banner")
    for _ in range(6):
        step(table)
    page.evaluate(FILL_STORAGE)
    before = page.evaluate(LASTING_ITEMS)
    from_menu(table, "Same deal again")
    step(table)
    expect(banner).to_contain_text("storage is full")
    game = game_at(table)
    page.reload()
    assert (game_at(table), page.evaluate(LASTING_ITEMS)) == (game, before)
    button(banner, "Close").click()
    page.get_by_role("link", name="My games").click()
    button(page.locator("[data-game]").last, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.locator("[data-game]")).to_have_count(1)
    assert [item["text"] for item in page.evaluate(LASTING_ITEMS).values()] == [game.to_text()]


def test_a_game_and_a_lesson_go_on_where_storage_is_forbidden(browser, new_table):
    script = (
        "for (const area of ['localStorage', 'sessionStorage']) Object.defineProperty(window, area, "
        "{ get() { throw new DOMException('forbidden', 'SecurityError'); } })"
    )
    with context_with(browser, script) as context:
        table = new_table(context=context)
        button(table.page.locator(".hn-banner"), "Close").click()
        step(table)
        assert game_at(table).turns > 1
        table.page.get_by_role("link", name="Learn").click()
        button(table.page, "Start learning").click()
        step(table)
        expect(table.locator(".hn-solved")).to_be_visible()
        table.page.goto("about:blank")
