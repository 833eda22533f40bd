"""Time from a click to the redraw in Voilà, against a one-button widget on the same server.

Also times a whole default game at the default pace, for a player who never hesitates.

python -m benchmarks.click
"""

import statistics
import time

from playwright.sync_api import Browser

from benchmarks.baseline import one_button
from tests.browser import harness


def click_times(browser: Browser, urls: list[str]) -> list[float]:
    times: list[float] = []
    for url in urls:
        page = browser.new_page(**harness.DESKTOP)
        page.goto(url)
        table = page.locator(".hn-table")
        harness.settle(table)
        time.sleep(4)  # the server is warming its next kernel
        table.evaluate(harness.STOPWATCH)
        while harness.status(table) != "over":
            harness.step(table)
            time.sleep(0.1)
        times += page.evaluate("clickTimes")
        page.close()
    return times


def report(name: str, times: list[float]) -> float:
    slow = statistics.quantiles(times, n=20)[-1]
    print(
        f"{name}: median {statistics.median(times):.0f} ms, 95th percentile {slow:.0f} ms, {len(times)} clicks"
    )
    return slow


def main() -> None:
    with harness.chromium() as browser:
        with one_button() as server:
            baseline = report("one button", click_times(browser, [server.url] * 2))
        with harness.site() as server:
            ours = report(
                "table", click_times(browser, [f"{server.url}?pace=0&deal={deal}" for deal in range(2)])
            )
            print(f"ratio at the 95th percentile: {ours / baseline:.2f}")
            page = browser.new_page(**harness.DESKTOP)
            page.goto(f"{server.url}?deal=7")
            started = time.monotonic()
            clicks = harness.play_out(page.locator(".hn-table"))
            print(f"deal 7 at the default pace: {time.monotonic() - started:.0f} s, {clicks} clicks")


if __name__ == "__main__":
    main()
