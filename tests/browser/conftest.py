import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.file_host import hosted
from tools.ensure_programs import CHROMIUM_NAMES, HEADLESS_SHELL

expect.set_options(timeout=30_000)  # the default of 5 s is too short on a busy machine
# A test's page is closed before most of the optimising would pay off, and that is half the cost of starting Pyodide.
LESS_OPTIMISING = "--js-flags=--wasm-tiering-budget=200000000 --no-wasm-inlining --no-wasm-loop-unrolling"


@pytest.fixture(scope="session")
def browser():
    with harness.chromium((HEADLESS_SHELL, *CHROMIUM_NAMES), [LESS_OPTIMISING]) as running:
        yield running


@pytest.fixture(scope="session")
def site():
    with harness.site() as server:
        yield server
        assert "Traceback" not in server.log(), server.log()


@pytest.fixture(scope="session")
def notebooks(tmp_path_factory):
    """The folder that ``jupyter`` serves."""
    return tmp_path_factory.mktemp("notebooks")


@pytest.fixture(scope="session")
def jupyter(notebooks):
    """Each test opens a notebook and a workspace of its own here."""
    with harness.jupyter(notebooks) as server:
        yield server


@pytest.fixture
def static_site(exported):
    with hosted(exported) as host:
        yield host


@pytest.fixture
def new_page(browser):
    """Opens pages, and fails the test if one logs an error or asks another host for anything."""
    contexts, watched = [], []

    def open_page(url, device=harness.DESKTOP, excuse=(), context=None, **options):
        if context is None:
            contexts.append(context := browser.new_context(**device | options))
        page = context.new_page()
        page.set_default_timeout(30_000)
        watched.append((harness.watch(page), excuse))
        page.goto(url)
        return page

    yield open_page
    faults = [
        fault for found, excuse in watched for fault in found if not any(words in fault for words in excuse)
    ]
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def new_table(site, new_page):
    def open_table(query="deal=7&pace=0", **options):
        table = new_page(f"{site.url}?{query}", **options).locator(".hn-table")
        harness.settle(table)
        return table

    return open_table
