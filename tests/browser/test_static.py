"""The site of ``hatred export``, under a plain file server and a sub-path."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from hatred_nb.lessons.courses import COURSES
from hatred_nb.static import site as builder
from tests.browser import harness
from tests.browser.accessibility import check_screen
from tests.browser.file_host import hosted
from tests.browser.harness import PHONE, button, context_with, download, game_at, settle, step
from tests.browser.test_lessons import do_lessons
from tests.browser.test_site import STORED
from tests.helpers import wait_until

OFFLINE = ("ERR_EMPTY_RESPONSE", "ERR_FAILED", "fetching the script", "Failed to fetch")
SLOWLY = {"timeout": 90_000}
STORED_FILES = """async () => (await (await caches.open((await caches.keys())[0])).keys())
    .map(({url}) => url.split("/").pop())"""
SPOIL_STORED_FILE = """async (path) => (await caches.open((await caches.keys())[0]))
    .put(new URL(path, location.href), new Response("export const half = ("))"""


def table_of(page):
    page.locator(".hn-table").wait_for(**SLOWLY)  # for Python to start
    settle(table := page.locator(".hn-table"))
    return table


def wait_until_stored(page):
    page.wait_for_function("navigator.serviceWorker.controller", **SLOWLY)


def test_a_failed_download_is_explained_and_then_the_first_screen_paints_before_python(static_site, new_page):
    static_site.unreachable = ["interpreter-"]
    page = new_page(static_site.url, device=PHONE, locale="ru-RU", excuse=OFFLINE, service_workers="block")
    expect(page.get_by_role("alert")).to_contain_text("Не удалось", use_inner_text=True, **SLOWLY)
    static_site.unreachable, held = [], []
    page.context.route("**/interpreter-*", lambda route: held.append(route))
    button(page, "Reload · Обновить").click()
    expect(page.locator("#hn-fetching")).to_contain_text("Загружаем игру", use_inner_text=True)
    for name in ("English", "Русский"):
        button(page, name).tap()
    button(page, "Научиться за десять минут").tap()  # it waits for Python
    wait_until(lambda: page.title() and held)  # Playwright runs the route's handler only during a call
    held[0].continue_()
    table = table_of(page)
    do_lessons(table, lambda selector: harness.click(table, selector), COURSES[0].lessons[:1])
    settle(table)
    page.get_by_role("link", name="Учиться").tap()
    expect(page.locator(".hn-tile.hn-done")).to_have_count(1)
    expect(page.locator("#hn-trouble")).to_be_hidden()


def test_a_whole_game_and_its_review_with_the_network_off_once_the_search_has_been_downloaded(
    static_site, new_page
):
    page = new_page(f"{static_site.url}?{harness.SHORT_GAME}&pace=0", device=PHONE, excuse=OFFLINE)
    table = table_of(page)
    for _ in range(2):
        step(table)
    wait_until_stored(page)
    before = game_at(table)
    assert not [path for path in static_site.asked if "numpy" in path or "kernels" in path]

    static_site.unreachable = ["/"]
    page.goto(static_site.url)
    page.locator(".hn-lobby [data-action=open-game]").click()
    assert game_at(table_of(page)) == before
    button(table, "Hint").click()
    expect(table).to_contain_text("Connect to the internet")
    static_site.unreachable = []
    button(table, "Hint").click()
    button(table, "Show the move").wait_for(**SLOWLY)

    static_site.unreachable = ["/"]
    page.reload()
    harness.play_out(table_of(page))
    button(table.get_by_role("dialog"), "Review").click()
    table.locator(".hn-plot").wait_for(**SLOWLY)
    check_screen(page)


def test_a_teachers_lessons_statistics_a_friend_and_storage_of_the_first_release(
    static_site, browser, new_page
):
    stored = STORED | {"hatred-nb:1:setting:lang": "en"}
    with context_with(
        browser, f"if (location.host) Object.assign(localStorage, {json.dumps(stored)})"
    ) as context:
        page = new_page(f"{static_site.url}?lang=en", context=context)
        expect(page.locator(".hn-ladder")).to_contain_text("2 wins, 5 losses", **SLOWLY)
        expect(page.locator("[data-game]")).to_have_count(1)
        page.get_by_role("button", name="Custom game").click()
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
    monkeypatch.setattr(builder, "plot_files", dict)  # the slow part
    monkeypatch.setattr(builder, "has_node", lambda: False)  # so this site has no bytecode
    return folder


def test_a_new_export_replaces_the_old_with_or_without_a_service_worker(folder, browser, new_page):
    with (
        hosted(folder) as host,
        hosted(folder, max_age=3600, adds_slash=False) as caching_host,
        context_with(browser, "delete Navigator.prototype.serviceWorker") as context,
    ):
        page = new_page(f"{host.url}?deal=7&pace=0")
        step(table := table_of(page))
        wait_until_stored(page)
        before = download(table)
        # This visitor needs only the old page in the HTTP cache, so Python is not let start.
        caching_host.unreachable, link = ["interpreter-"], caching_host.url.rstrip("/")
        other = new_page(link, context=context, excuse=OFFLINE)
        expect(other.get_by_role("alert")).to_contain_text(
            "could not be downloaded", use_inner_text=True, **SLOWLY
        )
        other.goto("about:blank")

        builder.export_site(folder)
        [code] = (path.name for path in folder.glob("files/code-*"))
        other.goto(link)
        wait_until(lambda: any(path.endswith(code) for path in caching_host.asked))
        other.goto("about:blank")

        page.reload()
        assert download(table_of(page)) == before
        wait_until(
            lambda: [name for name in page.evaluate(STORED_FILES) if name.startswith("code-")] == [code]
        )
        page.get_by_role("link", name="Learn").click()
        page.locator(".hn-tile").first.wait_for()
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
        assert sorted(name.split("-")[0] for name in page.evaluate(STORED_FILES)) == ["library", "loader"]

        for path, content in whole.items():
            path.write_bytes(content)
        page.evaluate(SPOIL_STORED_FILE, f"files/{cut.name}")  # as the site of 0.1.0 kept it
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
