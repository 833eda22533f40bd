"""A notebook in which nothing runs shows pictures: on first opening, reopened, and exported."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.browser import harness

pytestmark = pytest.mark.slow

RULES = Path(__file__).parents[2] / "notebooks" / "01-rules.ipynb"
ADVICE = "Run all cells to bring it to life."
TALL = {"width": 1300, "height": 1500}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("stills")


@pytest.fixture(scope="module")
def jupyter(folder):
    with harness.jupyter(folder) as server:
        yield server


def expect_pictures(page, count):
    pictures = page.locator(".jp-OutputArea-output img:visible")
    expect(pictures.nth(count - 1)).to_be_visible(timeout=30_000)
    assert pictures.evaluate_all("images => images.every(image => image.naturalWidth > 0)")
    expect(page.get_by_text(ADVICE).first).to_be_visible()


def test_an_untrusted_notebook_shows_its_pictures(folder, jupyter, new_page):
    shutil.copy(RULES, folder)
    page = new_page(f"{jupyter.url}lab/workspaces/first/tree/{RULES.name}", viewport=TALL)
    expect_pictures(page, 2)
    assert "<View" not in page.locator(".jp-Notebook").inner_text()


def test_a_table_leaves_a_picture_when_it_is_reopened_or_exported(folder, jupyter, new_page):
    cell = nbformat.v4.new_code_cell("import hatred_nb as hn\nhn.Table('quick', deal=7)")
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path = folder / "mine.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernelspec}), path)
    page = new_page(f"{jupyter.url}lab/workspaces/live/tree/mine.ipynb", viewport=TALL)
    harness.run_all(page)
    harness.settle(page.locator(".hn-table"))
    expect(page.get_by_text(ADVICE)).to_be_hidden()
    expect(page.locator(".jp-OutputArea-child:visible")).to_have_count(1)
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "contents/mine" in response.url
    ):
        page.keyboard.press("ControlOrMeta+s")

    shutil.copy(path, folder / "next-day.ipynb")  # which gets a kernel of its own
    address = f"{jupyter.url}lab/workspaces/later/tree/next-day.ipynb"
    page = new_page(address, viewport=TALL, excuse=("model not found",))
    expect_pictures(page, 1)
    harness.run_all(page)
    harness.settle(page.locator(".hn-table"))
    expect(page.get_by_text(ADVICE)).to_be_hidden()

    # With its widgets' state kept, an export chooses the widget, whose scripts are on another host.
    notebook = nbformat.read(path, 4)
    model = notebook.cells[0].outputs[-1].data["application/vnd.jupyter.widget-view+json"]["model_id"]
    for state in ({model: {}}, {}):
        notebook.metadata.widgets = {"application/vnd.jupyter.widget-state+json": {"state": state}}
        offline = page.context.browser.new_context(offline=True, java_script_enabled=False)
        exported = offline.new_page()
        exported.route("**/*", lambda route: route.abort())
        exported.set_content(HTMLExporter().from_notebook_node(notebook)[0])
        expect(exported.locator(".jp-OutputArea-output img:visible")).to_have_count(1)
        offline.close()
