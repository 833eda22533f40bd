"""Starts servers and Chromium, and plays by clicks, for the browser tests and the benchmarks."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlparse

import nbformat
import psutil
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import sync_playwright

import hatred_nb as hn
from tools.ensure_programs import CHROMIUM_NAMES, first_on_path

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}
READY = ".hn-table:is([data-status=your-move], [data-status=over])"
STOCK_VOILA = (sys.executable, "-m", "voila")
# Its own page asks other hosts for icons and MathJax, and cannot load the extensions that need all of JupyterLab.
STOCK_VOILA_FAULTS = ("fontawesome", "mathjax", "in shared scope", "getter for the shared module")
CUT_OFF = ("WebSocket", "ERR_CONNECTION", "ERR_EMPTY")  # what the browser logs without a network
NOTEBOOK_7_FAULTS = ("reading 'schema'", "filebrowser:open-path")  # it logs these with no widget at all
SHORT_GAME = "rules=classic,pile_size=2&deal=17"  # seat 0 starts, and makes a dozen moves
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, port, prefix, process, log):
        self.port, self.url, self.process, self._log = port, f"http://localhost:{port}{prefix}", process, log

    def log(self):
        return self._log.read_text(errors="replace")

    def kill(self):
        """SIGKILL, with no chance to tidy up. Its workers are ended after it."""
        children = psutil.Process(self.process.pid).children(recursive=True)
        self.process.kill()
        self.process.wait()
        for child in children:
            with suppress(psutil.Error):
                child.kill()

    def child(self, words):
        """The process under this server that has these words in its command."""
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if words in " ".join(child.cmdline()):
                    return child
        raise LookupError(words)

    def kernel_of(self, page):
        return self.child(
            page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text).kernelId")
        )


@contextmanager
def running(command, port, probe, prefix="/", **options):
    """A server of ours on loopback, with none of the user's Jupyter settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        folders = (
            "JUPYTER_CONFIG_DIR",
            "JUPYTER_DATA_DIR",
            "JUPYTER_RUNTIME_DIR",
            "IPYTHONDIR",
            "XDG_DATA_HOME",
        )
        env = os.environ | {name: str(Path(home, name)) for name in folders} | options.pop("env", {})
        log = Path(home, "server.log")
        with log.open("w") as output:
            process = subprocess.Popen(
                [str(part) for part in command], stdout=output, stderr=subprocess.STDOUT, env=env, **options
            )
        server = Server(port, prefix, process, log)
        try:
            _wait_for(server, probe)
            yield server
        finally:
            stop(process)


def _wait_for(server, probe):
    deadline = time.monotonic() + 90
    while True:
        try:
            urllib.request.urlopen(server.url + probe, timeout=10).close()
            return
        except OSError:
            if server.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{server.log()}") from None
            time.sleep(0.1)


def stop(process):
    children = psutil.Process(process.pid).children(recursive=True) if process.poll() is None else []
    process.terminate()
    try:
        process.wait(15)
    except subprocess.TimeoutExpired:
        process.kill()
    for child in psutil.wait_procs(children, timeout=2)[1]:
        child.kill()


def site(*flags, hatred=(sys.executable, "-m", "hatred_nb"), prefix="/", port=None, **options):
    port = port or free_port()
    command = [*hatred, "play", "--no-browser", "--port", port, *flags]
    return running(command, port, "built/page.css", prefix, **options)


def voila_site(*flags, command=(sys.executable, "-m", "hatred_nb", "voila"), **options):
    port = free_port()
    return running(
        [*command, "--no-browser", f"--port={port}", *flags], port, "voila/static/voila.js", **options
    )


def jupyter(folder):
    """JupyterLab at /lab and Notebook 7 at /notebooks."""
    port = free_port()
    flags = [
        f"--port={port}",
        f"--ServerApp.root_dir={folder}",
        "--IdentityProvider.token=",
        "--ServerApp.allow_root=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    return running([sys.executable, "-m", "jupyterlab", "--no-browser", *flags], port, "api")


@contextmanager
def chromium(names=CHROMIUM_NAMES, flags=()):
    """Starts the first of these programs that is on the PATH, or else Playwright's Chromium. With neither, this raises."""
    found = first_on_path(names)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=[*_QUIET, *flags])
        yield browser
        browser.close()


def watch(page):
    """A list that fills with the page's console errors and its requests to other hosts."""
    faults = []

    def requested(request):
        address = urlparse(request.url)
        if address.scheme not in ("blob", "data") and address.hostname not in ("localhost", "127.0.0.1"):
            faults.append(f"request to {request.url}")

    page.on("request", requested)
    page.on("pageerror", lambda error: faults.append(f"{error}"))
    page.on("console", lambda m: m.type == "error" and faults.append(f"{m.text} {m.location.get('url')}"))
    return faults


def status(table):
    return table.get_attribute("data-status")


def settle(table):
    table.and_(table.page.locator(READY)).wait_for()


# Waits for the table, and gives the middle of the first thing to click; nothing if there is none.
# The hand must be at rest, or another card may slide under that point before the click comes.
_NEXT_CLICK = """async (table, selectors) => {
    const deadline = performance.now() + 60000;
    for (;;) {
        const next = (selectors ?? ["[data-target]", ".hn-near .hn-lit[data-playable]", "[data-playable]"])
            .map((selector) => table.querySelector(selector)).find(Boolean);
        if (table.dataset.status === "over" && !selectors) return null;
        const slides = [...table.querySelectorAll(".hn-group")].some((group) => group.getAnimations().length);
        if (table.dataset.status !== "waiting" && next && !slides) {
            next.scrollIntoView({block: "nearest"});
            const box = next.getBoundingClientRect();
            const point = [box.left + box.width / 2, box.top + box.height / 2];
            if (next.contains(document.elementFromPoint(...point))) return point;
        }
        if (performance.now() > deadline) throw new Error(`Nothing to click: ${table.innerText}`);
        await new Promise((resolve) => setTimeout(resolve, 4));
    }
}"""


def click_next(table, tap=False):
    point = table.evaluate(_NEXT_CLICK)
    if point:
        (table.page.touchscreen.tap if tap else table.page.mouse.click)(*point)
    return point


def step(table, tap=False):
    """Clicks the first thing that can be clicked, and waits for the table."""
    assert click_next(table, tap)
    settle(table)


def click(table, selector):
    """A real click, with fewer round trips than Playwright's own."""
    table.page.mouse.click(*table.evaluate(_NEXT_CLICK, [selector]))


def tab_to(page, selector, key="Tab"):
    for _ in range(60):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    raise AssertionError(f"The keyboard does not reach {selector}")


def play_out(table, tap=False):
    for clicks in range(3000):
        if not click_next(table, tap):
            return clicks
    raise AssertionError("The game did not end")


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def zone(table, name):
    return table.locator(f'[data-zone="{name}"]')


def open_menu(table):
    table.locator(".hn-more").click()
    return table.locator("dialog.hn-menu")


def from_menu(table, name):
    button(open_menu(table), name).click()


def switch_on(table, name):
    open_menu(table).get_by_role("switch", name=name).check()
    table.page.keyboard.press("Escape")


def upload(table, data):
    """``data`` is a game, bytes or a path."""
    from_menu(table, "Open a game")
    asked = table.get_by_role("dialog", name="Open a game").locator(".hn-primary")
    if asked.inner_text() == "Open a game":  # there is a game to give up
        asked.click()
    with table.page.expect_file_chooser() as chooser:
        button(table, "Choose a file").click()
    if isinstance(data, Path):
        chooser.value.set_files(data)
    else:
        content = data if isinstance(data, bytes) else data.to_text().encode()
        chooser.value.set_files({"name": "game.hatred", "mimeType": "text/plain", "buffer": content})


def sit_at(table, game):
    upload(table, game)
    table.locator(".hn-notice", has_text="The saved game is open").wait_for()
    settle(table)


def download(table):
    with table.page.expect_download() as started:
        from_menu(table, "Download game")
    return Path(started.value.path()).read_text(encoding="utf-8")


def game_at(table):
    return hn.Game.from_text(download(table))


def context_with(browser, script):
    context = browser.new_context(**DESKTOP)
    context.add_init_script(script)
    return context


def join(page, name):
    page.locator("input[data-name]").fill(name)
    page.locator("[data-join]").click()


def play(tables, clicks=3000):
    """Clicks for whoever is to move, until the game is over or so many clicks are made."""
    for _ in range(6000):
        statuses = [status(table) for table in tables]
        if not clicks or set(statuses) == {"over"}:
            return
        if "your-move" in statuses:
            click_next(tables[statuses.index("your-move")])
            clicks -= 1
        else:
            tables[0].page.wait_for_timeout(10)
    raise AssertionError("The game did not end")


def write_notebook(path, *sources):
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernelspec}), path)
    return path


_WATCH_PROMPTS = """() => {
    const isRunning = () => [...document.querySelectorAll(".jp-InputPrompt")].some((node) => node.textContent.includes("*"));
    new MutationObserver(() => (window.cellsRan ||= isRunning())).observe(document.body, {subtree: true, childList: true});
}"""


def run_all(page):
    """Run every cell of the notebook that JupyterLab or Notebook 7 has open."""
    for _ in range(5):
        page.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]').wait_for(state="attached")
        page.evaluate(_WATCH_PROMPTS)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(
            '.lm-Menu [data-command$=":run-all-cells"], .lm-Menu [data-command="runmenu:run-all"]'
        ).first.click()
        # The indicator is idle before there is a kernel too, and Jupyter then drops the command.
        with suppress(PlaywrightTimeout):
            return page.wait_for_function("window.cellsRan", timeout=6000)
    raise AssertionError("Jupyter ran no cell")


# Fills `clickTimes`: from each click until the frame with the kernel's answer has been painted.
STOPWATCH = """(table) => {
    window.clickTimes = [];
    let clicked = null;
    table.addEventListener("click", (event) => (clicked = event.timeStamp), true);
    new MutationObserver(() => {
        if (clicked === null || table.dataset.status === "waiting") return;
        const from = clicked;
        clicked = null;
        requestAnimationFrame(() => setTimeout(() => clickTimes.push(performance.now() - from)));
    }).observe(table, {attributeFilter: ["data-status"]});
}"""
