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


def expect_pictures(page, count):
    pictures = page.locator(".jp-OutputArea-output img:visible")
    expect(pictures.nth(count - 1)).to_be_visible(timeout=30_000)
    assert pictures.evaluate_all("images => images.every(image => image.naturalWidth > 0)")
    expect(page.get_by_text(ADVICE).first).to_be_visible()


def test_an_untrusted_notebook_shows_its_pictures(notebooks, jupyter, new_page):
    shutil.copy(RULES, notebooks)
    page = new_page(f"{jupyter.url}lab/workspaces/first/tree/{RULES.name}", viewport=TALL)
    expect_pictures(page, 2)
    assert "<View" not in page.locator(".jp-Notebook").inner_text()


def test_a_table_leaves_a_picture_when_it_is_reopened_or_exported(notebooks, jupyter, new_page):
    path = harness.write_notebook(
        notebooks / "mine.ipynb", "import hatred_nb as hn\nhn.Table('quick', deal=7)"
    )
    page = new_page(f"{jupyter.url}lab/workspaces/live/tree/mine.ipynb", viewport=TALL)
    harness.run_all(page)
    harness.settle(page.locator(".hn-table"))
    expect(page.get_by_text(ADVICE)).to_be_hidden()
    expect(page.locator(".jp-OutputArea-child:visible")).to_have_count(1)
    with page.expect_response(
        lambda response: response.request.method == "PUT" and "contents/mine" in response.url
    ):
        page.keyboard.press("ControlOrMeta+s")

    shutil.copy(path, notebooks / "next-day.ipynb")  # which gets a kernel of its own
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
