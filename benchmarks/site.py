"""A first visit to ``hatred play``, against ``hatred voila``, many games in a row, and many kept ones, all on loopback.

python -m benchmarks.site [load] [games] [kept]
"""

import statistics
import sys
import time

import psutil
from playwright.sync_api import Browser, BrowserContext

from benchmarks.load import wait_until_compiled
from tests.browser import harness
from tests.pages import Tab

USABLE = """(function look() {
    if (document.querySelector("[data-playable]")) setTimeout(() => (window.usableAt = performance.now()));
    else requestAnimationFrame(look);
})()"""
_TEN_MBIT = {"offline": False, "latency": 20, "downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6}


def first_visit(browser: Browser, url: str, slow: bool) -> float:
    """Seconds until a card can be clicked, with an empty cache."""
    time.sleep(1)  # the last visit's kernel has gone
    page = browser.new_page(**harness.DESKTOP)
    page.add_init_script(USABLE)
    if slow:
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", _TEN_MBIT)
    page.goto(url, wait_until="commit")
    while not (milliseconds := page.evaluate("window.usableAt")):
        page.wait_for_timeout(200)
    page.goto("about:blank")
    page.close()
    return milliseconds / 1000


def load(browser: Browser) -> None:
    with harness.site() as server, harness.voila_site() as voila:
        wait_until_compiled(server)
        for slow in (False, True):
            urls = [f"{each.url}?deal=7&pace=0" for each in (server, voila)]
            rounds = [[first_visit(browser, url, slow) for url in urls] for _ in range(5)]
            ours, theirs = map(statistics.median, zip(*rounds, strict=True))
            print(
                f"first visit{' at 10 Mbit/s' * slow}: {ours:.2f} s; Voilà {theirs:.2f} s; ratio {ours / theirs:.2f}"
            )


def games(browser: Browser) -> None:
    with harness.site() as server:
        page = browser.new_page(**harness.DESKTOP)
        page.goto(f"{server.url}?rules=quick&deal=7&pace=0")
        table, devtools = page.locator(".hn-table"), page.context.new_cdp_session(page)
        for game in range(1, 23):
            harness.play_out(table)
            harness.button(table.get_by_role("dialog"), "Play again").click()
            harness.settle(table)
            if game in (2, 22):
                devtools.send("HeapProfiler.collectGarbage")
                heap, dom = (
                    devtools.send("Runtime.getHeapUsage")["usedSize"],
                    devtools.send("Memory.getDOMCounters"),
                )
                memory = psutil.Process(server.process.pid).memory_info().rss
                print(
                    f"after game {game}: server {memory / 1e6:.1f} MB, page heap {heap / 1e6:.1f} MB, "
                    f"{dom['nodes']} nodes, {dom['jsEventListeners']} listeners"
                )


_PAGES = {
    "": ".hn-lobby h2",
    "page=games": ".hn-games h2",
    "page=learn": ".hn-tile",
    "deal=7": "[data-playable]",
}
_SHOWN = """(function look() {
    if (document.querySelector(%r)) setTimeout(() => (window.usableAt = performance.now()));
    else requestAnimationFrame(look);
})()"""
_KEEP_COPIES = """([items, count]) => {
    for (let number = 0; number < count; number++) {
        for (const [key, item] of Object.entries(items)) localStorage[`hatred-nb:1:${key}${number}`] = JSON.stringify(item);
    }
}"""


def kept(browser: Browser) -> None:
    """Each page's load and a move, with a thousand whole games of the default rules in the storage and with none."""
    tab = Tab("deal=1")
    tab.play_out()
    with harness.site() as server:
        wait_until_compiled(server)
        contexts = [browser.new_context(**harness.DESKTOP) for _ in range(2)]
        for context, count in zip(contexts, (0, 1000), strict=True):
            page = context.new_page()
            page.goto(f"{server.url}built/page.css")
            page.evaluate(_KEEP_COPIES, [tab.stored, count])
            page.close()

        def visit(context: BrowserContext, query: str) -> dict[str, float]:
            time.sleep(0.5)  # the last visit's page has closed
            page = context.new_page()
            page.add_init_script(_SHOWN % _PAGES[query])
            devtools = context.new_cdp_session(page)
            devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
            page.goto(f"{server.url}?pace=0&{query}", wait_until="commit")
            while not (milliseconds := page.evaluate("window.usableAt")):
                page.wait_for_timeout(100)
            metrics = {
                each["name"]: each["value"] for each in devtools.send("Performance.getMetrics")["metrics"]
            }
            times = {"load": milliseconds, "the page's processor time": 1000 * metrics["TaskDuration"]}
            if query.startswith("deal"):
                (table := page.locator(".hn-table")).evaluate(harness.STOPWATCH)
                harness.step(table)
                while not (click := page.evaluate("clickTimes[0]")):
                    page.wait_for_timeout(20)
                times["a move"] = click
            page.close()
            return times

        for query in _PAGES:
            rounds = [[visit(context, query) for context in contexts] for _ in range(21)]
            for name in rounds[0][0]:
                none, many = (statistics.median(each[side][name] for each in rounds) for side in (0, 1))
                print(
                    f"?{query}, {name}: {none:.0f} ms with no games, {many:.0f} ms with 1,000; {many - none:+.0f} ms"
                )


def main() -> None:
    parts = sys.argv[1:] or ["load", "games", "kept"]
    with harness.chromium() as browser:
        for part in (load, games, kept):
            if part.__name__ in parts:
                part(browser)


if __name__ == "__main__":
    main()
