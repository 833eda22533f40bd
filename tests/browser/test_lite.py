"""The notebooks of the static site, in JupyterLite, under a sub-path and with no other host."""

import shutil

import pytest
from playwright.sync_api import expect

import hatred_nb as hn
from hatred_nb.lessons.courses import OUR_LESSONS
from tests.browser import harness, lite
from tests.browser.file_host import hosted
from tests.browser.test_lessons import play_by_clicks

pytestmark = pytest.mark.slow

# The download that is cut off, and JupyterLab's search for the files that a traceback names.
FAULTS = ("gymnasium", "resolvePath", "api/contents/lib")
BOT = """
def mine(view, rng):
    return view.legal_moves[-1 if view.has_played else 0]

match = hn.match("quick", [mine, "steady"], deals=5, seed=1, jobs=2)
tournament = hn.tournament("quick", [mine, "greedy", "random"], deals=5, seed=1)
comparison = hn.compare("quick", "classic", games=300, seed=1)
summary = f"{match.interval} {tournament.ranking} {comparison.difference('forced_moves')}"
"""


def test_a_student_learns_a_rule_writes_a_bot_and_finds_her_work_again(exported, tmp_path, new_page):
    folder = shutil.copytree(exported, tmp_path / "class" / "cards")
    with hosted(folder) as host:
        page = new_page(host.url, excuse=(*lite.FAULTS, *FAULTS), viewport={"width": 1280, "height": 1600})
        page.get_by_role("link", name="Read the manual").click()
        page.get_by_role("heading", name="A stand-in for the manual").wait_for()
        page.go_back()
        link = page.get_by_role("link", name="Open the notebooks")
        link.wait_for()
        page.wait_for_function("navigator.serviceWorker.controller", timeout=lite.SLOW)
        assert not [path for path in host.asked if "/lite/" in path]
        link.click()
        page.get_by_role("link", name="The rules, step by step").click(timeout=lite.SLOW)
        lite.notebook(page).get_by_role("heading", name="The rules, step by step").wait_for()
        lite.run_all(page)
        assert lite.wait_for_cells(page) == []
        assert not [path for path in host.asked if "pyodide/numpy" in path]
        solve_an_exercise(page)
        write_a_bot(page)

        expect(lite.add_cell(page, "import os; os.listdir()")).to_contain_text("03-play.ipynb")
        host.unreachable.append("gymnasium")
        cell = lite.add_cell(page, "hn.rl.gym_env()")
        expect(cell).to_contain_text("gymnasium could not be downloaded")
        expect(lite.add_cell(page, "hn.check_entry('bot.py')")).to_contain_text("a browser does not have")

        # Nobody presses Save. Then a new export brings another text for this notebook.
        expect(page.locator(".lm-DockPanel-tabBar .jp-mod-current.jp-mod-dirty")).to_have_count(0)
        shutil.copy(folder / "lite/files/03-play.ipynb", folder / "lite/files/01-rules.ipynb")
        page.reload()
        lite.notebook(page).get_by_text("def mine").wait_for(state="attached", timeout=lite.SLOW)
        cell = scroll_to_the_exercise(page)
        expect(cell.locator(".hn-still:visible")).to_contain_text("Run all cells")
        expect(cell.get_by_text("Loading widget")).to_be_hidden()

        # The game's offline copy has outlasted JupyterLite's own service worker.
        scopes = "ServiceWorkerContainer.prototype.getRegistrations.call(navigator.serviceWorker)"
        scopes = page.evaluate(f"{scopes}.then((all) => all.map((each) => each.scope))")
        assert sorted(scopes) == [host.url, f"{host.url}lite/"]


def scroll_to_the_exercise(page):
    cell = lite.notebook(page).locator(".jp-CodeCell", has_text='hn.learn("aces")')
    cell.scroll_into_view_if_needed()
    return cell


def solve_an_exercise(page):
    table = scroll_to_the_exercise(page).locator(".hn-table")
    for move in OUR_LESSONS["aces"].steps[0].solution:
        play_by_clicks(table, lambda selector: harness.click(table, selector), move)
    table.locator(".hn-aids [data-playable]").wait_for()


def write_a_bot(page):
    native = {"hn": hn}
    exec(BOT.replace(", jobs=2", ""), native)
    expect(lite.add_cell(page, BOT + "print(summary)")).to_contain_text(native["summary"])

    table = lite.add_cell(page, "hn.Table('quick', opponent=mine, deal=7, pace=0)").locator(".hn-table")
    harness.settle(table)
    harness.button(table, "Hint").click()
    table.locator(".hn-pointed").first.wait_for()
    assert harness.play_out(table) > 10
