"""docs/publish-example.ipynb, published in both ways that docs/notebooks.md describes."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import harness

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "docs" / "publish-example.ipynb"
PLOT = ".widget-interact img:visible"
GUIDE = (ROOT / "docs" / "notebooks.md").read_text(encoding="utf-8")


def open_the_example(new_page, link):
    page = new_page("about:blank", device=harness.PHONE, excuse=harness.STOCK_VOILA_FAULTS)
    page.goto(link, wait_until="commit")  # it loads only once the cells have run
    page.locator(PLOT).wait_for(timeout=90_000)
    return page


def use_the_example(new_page, link):
    page = open_the_example(new_page, link)
    table, plot = page.locator(".hn-table"), page.locator(PLOT)
    harness.step(table, tap=True)
    first_plot = plot.get_attribute("src")
    page.get_by_role("slider").press("ArrowRight")
    expect(plot).not_to_have_attribute("src", first_plot)
    harness.step(table, tap=True)
    harness.from_menu(table, "Deal number")
    expect(table.get_by_role("dialog")).to_contain_text("deal=8.")
    assert table.bounding_box()["width"] > 280
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    expect(page.get_by_text("import hatred_nb")).to_be_hidden()
    page.goto("about:blank")


def test_under_stock_voila(tmp_path, new_page):
    shutil.copy(EXAMPLE, tmp_path)
    (tmp_path / "voila.json").write_text(re.search(r"```json\n(.*?)```", GUIDE, re.DOTALL)[1])
    with harness.voila_site(EXAMPLE.name, command=harness.STOCK_VOILA, cwd=tmp_path) as server:
        use_the_example(new_page, server.url)


def test_as_binder_serves_it(tmp_path, new_page):
    """Voilà is an extension of a Jupyter server there, behind a prefix and a token."""
    shutil.copy(ROOT / "voila.json", tmp_path / "jupyter_server_config.json")  # as binder/postBuild does
    port, prefix = harness.free_port(), "/user/someone/"
    flags = [
        "--no-browser",
        "--allow-root",
        f"--port={port}",
        f"--ServerApp.base_url={prefix}",
        "--IdentityProvider.token=t",
    ]
    command = [sys.executable, "-m", "jupyterlab", *flags]
    with harness.running(
        command, port, "api", prefix, cwd=ROOT, env={"JUPYTER_CONFIG_DIR": str(tmp_path)}
    ) as server:
        link = server.url + re.search(r"urlpath=([^)\s]+)", GUIDE)[1]
        page = open_the_example(new_page, f"{link}?token=t")
        harness.step(page.locator(".hn-table"), tap=True)
        page.goto("about:blank")
