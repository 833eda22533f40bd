"""The site under a first visit, and many games in a row. Everything stays on loopback.

python -m benchmarks.site [load] [games]
"""

import statistics
import sys
import time

import psutil
from playwright.sync_api import Browser

from benchmarks.baseline import one_button
from tests.browser import harness

USABLE = """(function look() {
    if (document.querySelector("[data-playable]")) setTimeout(() => (window.usableAt = performance.now()));
    else requestAnimationFrame(look);
})()"""
_TEN_MBIT = {"offline": False, "latency": 20, "downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6}


def first_visit(browser: Browser, url: str, slow: bool) -> float:
    """Seconds until a card can be clicked, with an empty cache."""
    time.sleep(6)  # the server warms its next kernel
    page = browser.new_page(**harness.DESKTOP)
    page.add_init_script(USABLE)
    if slow:
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", _TEN_MBIT)
    page.goto(url, wait_until="commit")
    seconds = page.wait_for_function("window.usableAt").json_value() / 1000
    page.goto("about:blank")
    page.close()
    return seconds


def load(browser: Browser) -> None:
    with harness.site() as ours, one_button() as baseline:
        for slow in (False, True):
            urls = [f"{ours.url}?deal=7&pace=0", baseline.url]
            rounds = [[first_visit(browser, url, slow) for url in urls] for _ in range(3)]
            table, button = map(statistics.median, zip(*rounds, strict=True))
            print(
                f"first visit{' at 10 Mbit/s' * slow}: {table:.1f} s; one button {button:.1f} s; ratio {table / button:.2f}"
            )


def games(browser: Browser) -> None:
    with harness.site() as server:
        page = browser.new_page(**harness.DESKTOP)
        comms: list[int] = []
        page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda data: comms.append(b"comm_open" in data)),
        )
        page.goto(f"{server.url}?rules=quick&deal=7&pace=0")
        table, devtools = page.locator(".hn-table"), page.context.new_cdp_session(page)
        for game in range(1, 23):
            harness.play_out(table)
            harness.button(table.get_by_role("dialog"), "New game").click()
            harness.settle(table)
            if game in (2, 22):
                devtools.send("HeapProfiler.collectGarbage")
                heap, dom = (
                    devtools.send("Runtime.getHeapUsage")["usedSize"],
                    devtools.send("Memory.getDOMCounters"),
                )
                kernel = psutil.Process(server.kernel_of(page).pid).memory_info().rss
                print(
                    f"after game {game}: kernel {kernel / 1e6:.1f} MB, page heap {heap / 1e6:.1f} MB, "
                    f"{dom['nodes']} nodes, {dom['jsEventListeners']} listeners, {sum(comms)} widgets opened since loading"
                )


def main() -> None:
    parts = sys.argv[1:] or ["load", "games"]
    with harness.chromium() as browser:
        for part in (load, games):
            if part.__name__ in parts:
                part(browser)


if __name__ == "__main__":
    main()
