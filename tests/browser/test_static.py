"""The site of ``hatred export``, under a plain file server and a sub-path."""

import json
import shutil

import pytest
from playwright.sync_api import expect

import hatred_nb as hn
from hatred_nb.lessons.courses import COURSES
from hatred_nb.static import site as builder
from tests.browser import harness
from tests.browser.accessibility import check_screen
from tests.browser.file_host import hosted
from tests.browser.harness import PHONE, button, context_with, download, game_at, settle, step
from tests.browser.test_lessons import do_the_core_course
from tests.browser.test_site import STORED

OFFLINE = ("ERR_EMPTY_RESPONSE", "ERR_FAILED", "fetching the script", "Failed to fetch")
SLOWLY = {"timeout": 90_000}
KEPT_FILES = """async () => (await (await caches.open((await caches.keys())[0])).keys())
    .map(({url}) => url.split("/").pop())"""
SPOIL_KEPT_FILE = """async (path) => (await caches.open((await caches.keys())[0]))
    .put(new URL(path, location.href), new Response("export const half = ("))"""


def table_of(page):
    page.locator(".hn-table").wait_for(**SLOWLY)  # for Python to start
    settle(table := page.locator(".hn-table"))
    return table


def wait_until_kept(page):
    page.wait_for_function("navigator.serviceWorker.controller", **SLOWLY)


def test_a_whole_game_against_expert_with_a_hint_and_a_review(static_site, new_page):
    page = new_page(f"{static_site.url}?rules=quick&deal=7&opponent=expert&pace=0", device=PHONE)
    table = table_of(page)
    for _ in range(6):
        step(table)
    button(table, "Hint").click()
    button(table, "Show the move").click(**SLOWLY)
    expect(table.locator(".hn-pointed").first).to_be_visible()
    harness.play_out(table)
    assert game_at(table).over
    button(table.get_by_role("dialog"), "Review").click()
    table.locator(".hn-plot").wait_for(**SLOWLY)
    check_screen(page)


def test_the_first_screen_paints_before_python_and_leads_through_the_core_course(
    static_site, browser, new_page
):
    with browser.new_context(**PHONE, locale="ru-RU") as context:
        held = []
        context.route("**/interpreter-*", lambda route: held.append(route))
        page = new_page(static_site.url, context=context)
        expect(page.locator("#hn-fetching")).to_contain_text("Загружаем игру", use_inner_text=True)
        for name in ("English", "Русский"):
            button(page, name).tap()
        button(page, "Впервые здесь? Научим за десять минут").tap()  # it waits for Python
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()
        table = page.locator(".hn-table")
        do_the_core_course(table, lambda selector: harness.click(table, selector))
        page.get_by_role("link", name="Учиться").tap()
        expect(page.locator(".hn-tile.hn-done")).to_have_count(len(COURSES[0].lessons))


def test_a_second_visit_works_with_the_network_off_and_the_search_comes_when_it_is_needed(
    static_site, new_page
):
    page = new_page(f"{static_site.url}?rules=classic&deal=23&pace=0", excuse=OFFLINE)
    table = table_of(page)
    for _ in range(2):
        step(table)
    wait_until_kept(page)
    before = game_at(table)
    assert not [path for path in static_site.asked if "numpy" in path or "kernels" in path]

    static_site.unreachable = ["/"]
    page.goto(static_site.url)
    page.locator(".hn-resume").click()
    assert game_at(table_of(page)) == before
    button(table, "Hint").click()
    expect(table).to_contain_text("Connect to the internet")
    static_site.unreachable = []
    button(table, "Hint").click()
    button(table, "Show the move").wait_for(**SLOWLY)

    static_site.unreachable = ["/"]
    page.reload()
    button(table_of(page), "Hint").click()
    button(table, "Show the move").wait_for(**SLOWLY)


def test_a_teachers_lessons_statistics_a_friend_and_storage_of_the_first_release(
    static_site, browser, new_page
):
    stored = STORED | {"hatred-nb:1:setting:lang": "en"}
    with context_with(
        browser, f"if (location.host) Object.assign(localStorage, {json.dumps(stored)})"
    ) as context:
        page = new_page(f"{static_site.url}?lang=en", context=context)
        expect(page.locator(".hn-record")).to_contain_text("2 wins and 5 losses", **SLOWLY)
        expect(page.locator(".hn-resume")).to_have_count(1)
        button(page, "Play a friend").click()
        expect(page.get_by_text("needs the command “hatred play”").first).to_be_visible()
        page.keyboard.press("Escape")

        page.get_by_role("link", name="Statistics").click()
        page.get_by_label("Rules").select_option("skipbo")
        expect(page.locator(".hn-plots svg")).to_have_count(3)
        expect(page.get_by_role("link", name="on the live page")).to_have_attribute(
            "href", "https://example.org/live/"
        )
        check_screen(page)

        page.get_by_role("link", name="Learn").click()
        page.locator("[data-lesson=three-goals]").click()
        table = table_of(page)
        expect(table.locator(".hn-task")).to_have_text("Положите тройку {и} </script><b>всё</b>")
        for name in ("Next", "Next", "Finish"):
            harness.click(table, '[data-zone="hand:0:3"][data-playable]')
            expect(table.locator(".hn-aids [data-playable]")).to_have_text(name, **SLOWLY)
            harness.click(table, ".hn-aids [data-playable]")
        expect(table.locator(".hn-tile.hn-done[data-lesson=three-goals]")).to_be_visible()


@pytest.fixture
def folder(exported, tmp_path, monkeypatch):
    """A copy of the site, which can be exported anew quickly."""
    folder = shutil.copytree(exported, tmp_path / "class" / "cards")
    monkeypatch.setattr(builder, "exhibit_files", dict)  # the slow part
    monkeypatch.setattr(builder, "has_node", lambda: False)  # so this site has no bytecode
    return folder


def test_a_new_export_replaces_the_old_and_keeps_the_game(folder, new_page):
    with hosted(folder) as host:
        page = new_page(f"{host.url}?deal=7&pace=0", excuse=OFFLINE)
        step(table := table_of(page))
        wait_until_kept(page)
        before = download(table)
        builder.export_site(folder)
        page.reload()
        assert download(table_of(page)) == before
        code = {path.name for path in folder.glob("files/code-*")}
        for _ in range(300):
            kept = {name for name in page.evaluate(KEPT_FILES) if name.startswith("code-")}
            if kept == code:
                break
            page.wait_for_timeout(100)
        assert kept == code

        host.unreachable = ["/"]
        page.reload()
        assert hn.Game.from_text(download(table_of(page))) == hn.Game.from_text(before)
        page.get_by_role("link", name="Learn").click()
        page.locator(".hn-tile").first.wait_for()
        expect(page.locator("[data-lesson=three-goals]")).to_have_count(0)


def test_a_new_export_arrives_with_no_service_worker_and_by_a_link_with_no_last_slash(
    folder, browser, new_page
):
    with (
        hosted(folder, max_age=3600, adds_slash=False) as host,
        context_with(browser, "delete Navigator.prototype.serviceWorker") as context,
    ):
        link = f"{host.url.rstrip('/')}?page=learn"
        page = new_page(link, context=context)
        page.locator("[data-lesson=three-goals]").wait_for(**SLOWLY)
        page.goto("about:blank")
        builder.export_site(folder)
        page.goto(link)
        page.locator(".hn-tile").first.wait_for(**SLOWLY)
        expect(page.locator("[data-lesson=three-goals]")).to_have_count(0)


def test_a_visit_during_an_upload_does_no_lasting_harm(folder, new_page):
    cut, zeroed, absent = (
        next(folder.glob(f"files/{name}-*")) for name in ("runtime", "interpreter", "code")
    )
    whole = {path: path.read_bytes() for path in (cut, zeroed, absent)}
    cut.write_bytes(whole[cut][:100_000])
    zeroed.write_bytes(bytes(len(whole[zeroed])))
    absent.unlink()
    with hosted(folder, max_age=3600) as host:
        page = new_page(link := f"{host.url}?deal=7&pace=0", excuse=("404",))
        expect(page.get_by_role("alert")).to_contain_text("missing or damaged", use_inner_text=True, **SLOWLY)
        assert sorted(name.split("-")[0] for name in page.evaluate(KEPT_FILES)) == ["library", "loader"]

        for path, content in whole.items():
            path.write_bytes(content)
        page.evaluate(SPOIL_KEPT_FILE, f"files/{cut.name}")  # as the site of 0.1.0 kept it
        page.goto(link)
        step(table_of(page))


def test_opened_from_a_file_it_says_what_to_do(exported, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((exported / "index.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("python -m http.server", use_inner_text=True)


def test_an_old_browser_is_told_so(static_site, browser, new_page):
    with context_with(browser, "delete window.WebAssembly") as context:
        page = new_page(static_site.url, context=context)
        expect(page.get_by_role("alert")).to_contain_text("too old", use_inner_text=True)


def test_a_download_that_fails_is_explained(static_site, new_page):
    static_site.unreachable = ["code-"]
    page = new_page(static_site.url, excuse=OFFLINE)
    expect(page.get_by_role("alert")).to_contain_text(
        "could not be downloaded", use_inner_text=True, **SLOWLY
    )
    static_site.unreachable = []
    button(page, "Reload · Обновить").click()
    expect(page.locator(".hn-start")).to_be_visible()
    expect(page.locator("#hn-trouble")).to_be_hidden()
