"""Servers, a browser and a player, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlparse

import psutil
from playwright.sync_api import sync_playwright

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
READY = ".hn-table:is([data-status=your-move], [data-status=over])"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, url, process, log):
        self.url, self.process, self._log = url, process, log

    def log(self):
        return self._log.read_text(errors="replace")

    def kernels(self):
        children = psutil.Process(self.process.pid).children(recursive=True)
        return [child for child in children if _is_kernel(child)]


def _is_kernel(process):
    try:
        return "ipykernel_launcher" in process.cmdline()
    except psutil.Error:
        return False


@contextmanager
def running(command, port, probe, prefix="/", **options):
    """A server of ours on loopback, with none of the user's Jupyter settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        env = os.environ | {name: str(Path(home, name)) for name in folders} | options.pop("env", {})
        log = Path(home, "server.log")
        with log.open("w") as output:
            process = subprocess.Popen(
                [str(part) for part in command], stdout=output, stderr=subprocess.STDOUT, env=env, **options
            )
        server = Server(f"http://localhost:{port}{prefix}", process, log)
        try:
            _wait_for(server, probe)
            yield server
        finally:
            _stop(process)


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


def _stop(process):
    children = psutil.Process(process.pid).children(recursive=True) if process.poll() is None else []
    process.terminate()
    try:
        process.wait(15)
    except subprocess.TimeoutExpired:
        process.kill()
    for child in psutil.wait_procs(children, timeout=2)[1]:
        child.kill()


def site(*flags, hatred=(sys.executable, "-m", "hatred_nb"), prefix="/", **options):
    port = free_port()
    command = [*hatred, "play", "--no-browser", "--port", port, *flags]
    return running(command, port, "voila/static/voila.js", prefix, **options)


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
def chromium():
    """The Chromium on the PATH, or else Playwright's. With neither, this raises."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=_QUIET)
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


def step(table, tap=False):
    """Click the first thing that can be clicked, as a player who never hesitates."""
    targets = table.locator("[data-target]")
    first = (targets if targets.count() else table.locator("[data-playable]")).first
    if tap:
        first.tap()
    else:
        first.click()
    settle(table)


def play_out(table, tap=False):
    settle(table)
    for clicks in range(3000):
        if status(table) == "over":
            return clicks
        step(table, tap)
    raise AssertionError("The game did not end")
