"""The static site: its first and second visit, a click against the served site's, and a hint against native code.

The host compresses, and all its connections share 10 Mbit/s, with 20 ms for each request. Each figure is given again with
the browser's page processes slowed fourfold. The browser's own slowing leaves workers out, so they are stopped for 12
milliseconds in every 16.

python -m benchmarks.static_site [FOLDER]
"""

import multiprocessing
import os
import signal
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.click import click_times, report
from benchmarks.load import wait_until_compiled
from benchmarks.site import USABLE
from hatred_nb.static.site import export_site
from tests.browser import harness
from tests.browser.file_host import hosted

_PAINTED = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
# From the click until the card is pointed at.
_HINT = """(table) => new Promise((resolve) => {
    const from = performance.now();
    new MutationObserver(() => table.querySelector(".hn-pointed") && resolve(performance.now() - from))
        .observe(table, {subtree: true, childList: true, attributes: true});
    table.querySelector("[data-action=hint]").click();
})"""
_LOOP = """() => {
    const from = performance.now();
    for (let i = 0, x = 1; i < 1e8 || !x; i++) x = Math.imul(x, 3) | 1;
    return performance.now() - from;
}"""


def _is_page(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return "--type=renderer" in " ".join(process.cmdline())
    return False


def _hold_back(parent: int) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    pages: list[int] = []

    def send(number: int) -> None:
        for page in pages:
            with suppress(ProcessLookupError):
                os.kill(page, number)

    def find_pages() -> None:
        while True:
            pages[:] = [
                each.pid for each in psutil.Process(parent).children(recursive=True) if _is_page(each)
            ]
            time.sleep(0.3)

    threading.Thread(target=find_pages, daemon=True).start()
    try:
        while True:
            send(signal.SIGCONT)
            began = time.perf_counter()
            time.sleep(0.004)
            ran = time.perf_counter() - began
            send(signal.SIGSTOP)
            time.sleep(3 * ran)
    finally:
        send(signal.SIGCONT)


@contextmanager
def slowed() -> Iterator[None]:
    brake = multiprocessing.get_context("spawn").Process(target=_hold_back, args=(os.getpid(),))
    brake.start()
    time.sleep(3)  # for its imports
    try:
        yield
    finally:
        brake.terminate()
        brake.join()


def loop_time(browser: Browser) -> float:
    """Milliseconds for a fixed piece of work, which shows how much the pages really are slowed."""
    with browser.new_context() as context:
        page = context.new_page()
        return statistics.median(page.evaluate(_LOOP) for _ in range(5))


def visit(page: Page, url: str) -> tuple[float, float]:
    """Seconds until the first paint, and until a card can be clicked."""
    time.sleep(1)  # for the page's process to be found and slowed
    page.goto(f"{url}?deal=7&pace=0", wait_until="commit")
    usable = page.wait_for_function("window.usableAt", timeout=120_000).json_value()
    painted = page.evaluate(_PAINTED)
    page.wait_for_function("navigator.serviceWorker.controller")
    page.goto("about:blank")
    return painted / 1000, usable / 1000


def visits(browser: Browser, url: str) -> None:
    rounds = []
    for _ in range(3):
        with browser.new_context(**harness.DESKTOP) as context:
            context.add_init_script(USABLE)
            rounds.append([*visit(context.new_page(), url), visit(context.new_page(), url)[1]])
    painted, first, second = map(statistics.median, zip(*rounds, strict=True))
    print(f"first paint {painted:.2f} s; a card to click {first:.1f} s; on a second visit {second:.1f} s")


def hint_times(browser: Browser, url: str, rules: str) -> list[float]:
    """The first hint of a visit comes first."""
    page = browser.new_page(**harness.DESKTOP)
    page.set_default_timeout(120_000)
    page.goto(f"{url}?rules={rules}&deal=23&pace=0")
    table, times = page.locator(".hn-table"), list[float]()
    harness.settle(table)
    while len(times) < 13 and harness.status(table) != "over":
        if not table.locator("[data-target]").count() and table.locator("[data-action=hint]:enabled").count():
            times.append(table.evaluate(_HINT))
            harness.settle(table)
        harness.step(table)
    page.close()
    return times


def measure(folder: Path) -> None:
    with (
        harness.chromium() as browser,
        harness.site() as served,
        hosted(folder, compresses=True, bits_a_second=1e7, latency=0.02) as static,
    ):
        wait_until_compiled(served)
        games = [f"?pace=0&deal={deal}" for deal in range(2)]
        click = report("served click", click_times(browser, [served.url + game for game in games]))
        native = {rules: hint_times(browser, served.url, rules)[1:] for rules in ("hatred", "classic")}
        for title, speed in (("At full speed", nullcontext), ("Slowed fourfold", slowed)):
            with speed():
                print(f"{title}: a fixed loop takes {loop_time(browser):.0f} ms")
                visits(browser, static.url)
                ours = report("click", click_times(browser, [static.url + game for game in games]))
                print(f"ratio to the served site at the 95th percentile: {ours / click:.2f}")
                for rules, theirs in native.items():
                    first, *later = hint_times(browser, static.url, rules)
                    print(
                        f"{rules} hint: the first {first / 1000:.1f} s, then {statistics.mean(later):.0f} ms on average; "
                        f"served {statistics.mean(theirs):.0f} ms; ratio {sum(later) / sum(theirs):.2f}"
                    )


def main() -> None:
    if sys.argv[1:]:
        return measure(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as root:
        export_site(folder := Path(root, "class", "cards"))
        return measure(folder)


if __name__ == "__main__":
    main()
