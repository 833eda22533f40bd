import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.harness import play_out, settle, step

CELLS = [
    "import hatred_nb as hn\nfrom IPython.display import display",
    "table = hn.Table('quick', deal=7, pace=0)\ndisplay(table, table)",
    "other = hn.Table('quick', deal=7, pace=0, lang='ru')\nother",
    "other.game.play(other.game.legal_moves[0])",
    "cards, twin = hn.Cards('AS 7H X'), hn.Cards('X AS 7H')\n"
    "cards.observe(lambda change: setattr(twin, 'value', change.new), 'value')\n"
    "display(cards, twin, hn.RulesForm())",
    "game = hn.Game('quick', deal=7)\nwhile not game.over: game.play(game.legal_moves[0])\nhn.Replay(game)",
    "print('ran', 'to the end')",
]


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    for name in ("lab", "notebook"):
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernelspec}),
            folder / f"{name}.ipynb",
        )
    with harness.jupyter(folder) as server:
        yield server


@pytest.mark.parametrize(
    ("path", "excuse"),
    [("lab/tree/lab.ipynb", ()), ("notebooks/notebook.ipynb", ("reading 'schema'", "filebrowser:open-path"))],
    ids=["JupyterLab", "Notebook 7"],  # which throws those errors with no widget at all
)
def test_run_all_then_a_whole_game_by_clicks(jupyter, new_page, path, excuse):
    page = new_page(jupyter.url + path, excuse=excuse, viewport={"width": 1400, "height": 4400})
    harness.run_all(page)
    page.get_by_text("ran to the end").wait_for()
    first, second, other = (page.locator(".hn-table").nth(index) for index in range(3))
    settle(other)
    expect(other.locator(".hn-log")).to_contain_text("Вы ")  # the move from the cell
    untouched = other.inner_text()

    rows = page.locator(".hn-row")
    rows.first.get_by_role("button", name="seven of hearts").click()
    expect(rows.last.get_by_role("button", name="seven of hearts")).to_have_attribute("aria-pressed", "true")

    replay = page.locator(".hn-replay")
    replay.get_by_role("button", name="Forward").click()
    expect(replay.locator(".hn-text")).to_contain_text("Player 2 takes")
    replay.get_by_role("slider").press("End")
    expect(replay.locator(".hn-text")).to_contain_text("wins.")

    # These keys would delete, add and convert cells if JupyterLab heard them.
    first.locator(".hn-status").click()
    harness.tab_to(page, "[data-playable]", key="ArrowRight")
    for key in ("d", "d", "b", "m", "ArrowDown"):
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.matches('[data-playable]')")
    assert page.locator(".jp-CodeCell").count() == len(CELLS)

    settle(second)
    step(second)
    play_out(first)
    expect(second).to_have_attribute("data-status", "over")
    assert other.inner_text() == untouched
