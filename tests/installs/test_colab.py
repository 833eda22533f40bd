"""The install cell of docs/notebooks.md, in an environment built to Colab's versions. Notebook 6 stands for its page."""

import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

import hatred_nb as hn
from tests.browser import harness
from tests.installs.commands import NEWEST, ROOT, run

pytestmark = pytest.mark.slow

PINS = Path(__file__).with_name("colab-pins.txt")
NOTEBOOKS = [file for file in sorted(ROOT.glob("notebooks/[0-9]*.ipynb")) if not file.stem.endswith("-ru")]
CELLS = [
    "import hatred_nb as hn\nhn.Table('quick', deal=7, pace=0)",
    "hn.learn('aces')",
    "form = hn.RulesForm()\nform",
    "ax = hn.plot.game_length(hn.simulate(games=1000, seed=1))",
    "hn.Explore()",
    "print('pile size', form.value.pile_size)",
]


def install_cell():
    page = (ROOT / "docs/notebooks.md").read_text(encoding="utf-8")
    (cell,) = re.findall(r"^%pip .*", page, re.MULTILINE)
    return cell.replace("https://github.com/OWNER/REPO", ROOT.as_uri())


def write_notebook(path, cells):
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(install_cell()), *cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernelspec}), path)


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("colab")
    run(NEWEST, "-m", "venv", prefix)
    run(prefix / "bin/pip", "install", "--no-deps", "--requirement", PINS)
    return prefix / "bin"


def test_the_cell_replaces_nothing_and_the_widgets_work(scripts, tmp_path, new_page):
    def installed():
        return set(run(scripts / "pip", "list", "--format=freeze").split())

    before, port = installed(), harness.free_port()
    write_notebook(tmp_path / "colab.ipynb", map(nbformat.v4.new_code_cell, CELLS))
    flags = ["--no-browser", "--allow-root", f"--port={port}", "--NotebookApp.token="]
    with harness.running([scripts / "jupyter-notebook", *flags], port, "api", cwd=tmp_path) as server:
        page = new_page(f"{server.url}notebooks/colab.ipynb", viewport={"width": 1400, "height": 5000})
        page.set_default_timeout(300_000)  # for pip and the compiler
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
        # The install goes first and alone, for the page draws its widgets anew once the kernel has answered it.
        page.evaluate("Jupyter.notebook.execute_cells([0])")
        page.get_by_text("to use updated packages").wait_for()
        page.evaluate("Jupyter.notebook.execute_cell_range(1, Jupyter.notebook.ncells())")
        page.get_by_text("pile size 20").or_(page.locator(".output_error")).first.wait_for()
        assert page.locator(".output_error, .output_stderr").all_inner_texts() == []
        assert installed() ^ before == {f"hatred-nb=={hn.__version__}"}
        table, lesson = (page.locator(".hn-table").nth(index) for index in range(2))
        harness.button(table, "Hint").click()
        table.locator(".hn-pointed").first.wait_for()
        page.set_default_timeout(30_000)
        harness.play_out(table)
        expect(table.get_by_role("dialog")).to_contain_text("The game lasted")

        harness.step(lesson)
        page.locator(".hn-solved").wait_for()

        page.locator(".hn-form").first.get_by_label("Pile size").select_option("12")
        page.evaluate("Jupyter.notebook.get_cell(6).execute()")
        page.get_by_text("pile size 12").wait_for()

        expect(page.locator(".output_png img, .output_svg svg")).to_have_count(1)
        explore = page.locator(".hn-explore")
        explore.get_by_label("Its opponents").select_option("Random bot")
        explore.get_by_role("img", name="Greedy bot: 7").wait_for()
        page.goto("about:blank")


@pytest.mark.parametrize("file", NOTEBOOKS, ids=lambda file: file.stem)
def test_a_notebook_runs_after_the_cell(scripts, tmp_path, file):
    write_notebook(tmp_path / file.name, nbformat.read(file, 4).cells)
    run(scripts / "jupyter-nbconvert", "--execute", "--inplace", file.name, cwd=tmp_path)
    outputs = [
        output
        for cell in nbformat.read(tmp_path / file.name, 4).cells[1:]
        for output in cell.get("outputs", ())
    ]
    assert outputs
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
