"""Drives JupyterLite, for the browser test, the run of every notebook and the benchmark."""

import re

from playwright.sync_api import expect

FAULTS = ("favicon.ico",)  # the page that redirects to the lab has no icon
SLOW = 180_000  # Pyodide starts slowly on a busy machine


def notebook(page):
    return page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")


def run_all(page):
    """Chooses Run All as soon as the kernel has its name, as an eager student would, and before it has started."""
    notebook(page).get_by_text("Python (Pyodide)").wait_for(timeout=SLOW)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()


def wait_for_cells(page, timeout=SLOW):
    """Waits until the cells that were started have ended, and returns the texts of their errors."""
    running = notebook(page).locator(".jp-InputPrompt", has_text="*")
    running.first.wait_for(state="attached", timeout=SLOW)
    expect(running).to_have_count(0, timeout=timeout)
    return notebook(page).locator('[data-mime-type="application/vnd.jupyter.stderr"]').all_inner_texts()


def add_cell(page, source):
    """Types a cell at the end of the notebook, runs it, and returns it."""
    cells = notebook(page).locator(".jp-CodeCell")
    count = cells.count()
    notebook(page).locator(".jp-Notebook-footer").click()
    cell = cells.nth(count)
    cell.locator(".cm-content").fill(source)
    page.keyboard.press("Control+Enter")
    expect(cell.locator(".jp-InputPrompt")).to_have_text(re.compile(r"\d"), timeout=SLOW)
    return cell
