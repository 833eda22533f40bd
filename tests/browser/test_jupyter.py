from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.harness import play_out, settle, step

CELLS = [
    "import hatred_nb as hn\nfrom IPython.display import display",
    "table = hn.Table(hn.Rules.preset('classic', pile_size=2), deal=17, pace=0)\ndisplay(table, table)",
    "other = hn.Table('quick', deal=7, pace=0, lang='ru')\nother",
    "other.game.play(other.game.legal_moves[0])",
    "cards, twin = hn.Cards('AS 7H X'), hn.Cards('X AS 7H')\n"
    "cards.observe(lambda change: setattr(twin, 'value', change.new), 'value')\n"
    "display(cards, twin, hn.RulesForm())",
    "game = hn.Game('quick', deal=7)\nwhile not game.over: game.play(game.legal_moves[0])\nhn.Replay(game)",
    "hn.Explore()",
    "import time\ndef slow(view, rng):\n    time.sleep(0.01)\n    return view.legal_moves[0]\n\n"
    "hn.simulate(hn.Rules.preset('classic', pile_size=1), slow, games=100_000)",
]


def test_in_notebook_7_a_table_plays_and_keeps_its_keys(jupyter, notebooks, new_page):
    harness.write_notebook(
        notebooks / "seven.ipynb", "import hatred_nb as hn\nhn.Table('quick', deal=7, pace=0)"
    )
    page = new_page(f"{jupyter.url}notebooks/seven.ipynb", excuse=harness.NOTEBOOK_7_FAULTS)
    harness.run_all(page)
    step(table := page.locator(".hn-table"))
    assert table.bounding_box()["width"] > 600
    check_that_jupyter_gets_no_keys(table)


def check_that_jupyter_gets_no_keys(table):
    """These keys would delete, add and convert cells."""
    page, cells = table.page, table.page.locator(".jp-CodeCell").count()
    table.locator(".hn-status").click()
    harness.tab_to(page, "[data-playable]", key="ArrowRight")
    for key in ("d", "d", "b", "m", "ArrowDown"):
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.matches('[data-playable]')")
    assert page.locator(".jp-CodeCell").count() == cells


def test_in_jupyterlab_a_long_run_is_interrupted_and_then_every_widget_works(jupyter, notebooks, new_page):
    harness.write_notebook(notebooks / "lab.ipynb", *CELLS)
    page = new_page(
        f"{jupyter.url}lab/workspaces/game/tree/lab.ipynb", viewport={"width": 1400, "height": 5600}
    )
    harness.run_all(page)
    progress = page.locator(".jp-OutputArea progress")
    progress.wait_for(timeout=90_000)
    with page.expect_response("**/interrupt*"):
        page.locator('[data-command="notebook:interrupt-kernel"]').click()
    page.get_by_text("Partial: interrupted").wait_for()
    expect(progress).to_have_count(0)
    check_cards_and_replay(page)
    check_tables(page)
    check_explorer(page)


def check_cards_and_replay(page):
    rows = page.locator(".hn-row")
    rows.first.get_by_role("button", name="seven of hearts").click()
    expect(rows.last.get_by_role("button", name="seven of hearts")).to_have_attribute("aria-pressed", "true")

    replay = page.locator(".hn-replay")
    replay.get_by_role("button", name="Forward").click()
    expect(replay.locator(".hn-text")).to_contain_text("Player 2 takes")
    replay.get_by_role("slider").press("End")
    expect(replay.locator(".hn-text")).to_contain_text("wins.")


def check_tables(page):
    first, second, other = (page.locator(".hn-table").nth(index) for index in range(3))
    settle(other)
    expect(other.locator(".hn-log")).to_contain_text("Вы ")  # the move from the cell
    untouched = other.inner_text()

    check_that_jupyter_gets_no_keys(first)

    settle(second)
    step(second)
    play_out(first)
    expect(second).to_have_attribute("data-status", "over")
    assert other.inner_text() == untouched


def check_explorer(page):
    explore = page.locator(".hn-explore")
    expect(explore.get_by_role("img")).to_have_count(3)
    explore.get_by_label("Its opponents").select_option("Random bot")
    explore.get_by_role("img", name="Greedy bot: 7").wait_for()
    harness.button(explore, "More options").click()
    explore.get_by_label("Pile size").select_option("100")
    expect(explore.get_by_role("alert")).to_contain_text("Too few cards")

    explore.evaluate("form => form.style.width = '352px'")  # what a phone's page leaves
    assert explore.evaluate("form => form.scrollWidth <= form.clientWidth")
    heights = explore.locator("select, button").evaluate_all("all => all.map(each => each.offsetHeight)")
    assert min(heights) >= 44
