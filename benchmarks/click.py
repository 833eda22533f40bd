"""Time from a click to the redraw under ``hatred play``, against ``hatred voila``.

Also times a whole default game at the default pace, for a player who never hesitates.

python -m benchmarks.click
"""

import statistics
import time

from playwright.sync_api import Browser

from benchmarks.load import percentile_95, wait_until_compiled
from tests.browser import harness


def click_times(browser: Browser, urls: list[str]) -> list[float]:
    times: list[float] = []
    for url in urls:
        page = browser.new_page(**harness.DESKTOP)
        page.goto(url)
        table = page.locator(".hn-table")
        harness.settle(table)
        table.evaluate(harness.STOPWATCH)
        while harness.status(table) != "over":
            harness.step(table)
            time.sleep(0.1)
        times += page.evaluate("clickTimes")
        page.close()
    return times


def report(name: str, times: list[float]) -> float:
    slow = percentile_95(times)
    print(
        f"{name}: median {statistics.median(times):.0f} ms, 95th percentile {slow:.0f} ms, {len(times)} clicks"
    )
    return slow


def main() -> None:
    with harness.chromium() as browser, harness.site() as server, harness.voila_site() as voila:
        wait_until_compiled(server)
        ours, theirs = list[float](), list[float]()
        for deal in range(3):  # in turn, so that both meet the same noise
            theirs += click_times(browser, [f"{voila.url}?pace=0&deal={deal}"])
            ours += click_times(browser, [f"{server.url}?pace=0&deal={deal}"])
        ratio = report("hatred play", ours) / report("hatred voila", theirs)
        print(f"ratio at the 95th percentile: {ratio:.2f}")
        page = browser.new_page(**harness.DESKTOP)
        page.goto(f"{server.url}?deal=7")
        started = time.monotonic()
        clicks = harness.play_out(page.locator(".hn-table"))
        print(f"deal 7 at the default pace: {time.monotonic() - started:.0f} s, {clicks} clicks")


if __name__ == "__main__":
    main()
