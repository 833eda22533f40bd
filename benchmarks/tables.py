"""Two hundred shared tables with a move a second at each, against one such table.

python -m benchmarks.tables
"""

import asyncio
import random
import statistics
import time

import psutil

from benchmarks.load import megabytes, percentile_95, wait_until_compiled
from tests.browser import harness
from tests.server.socket_client import SocketClient

TABLES, SECONDS = 200, 40


async def seat_two(url: str, rules: str) -> list[SocketClient]:
    maker = await SocketClient(records=False).open(f"{url}table/new?opponent=friend&rules={rules}")
    friend = await SocketClient(records=False).open(maker.state["invitation"]["link"])
    await friend.ask("join", value="Friend")
    await maker.until(lambda state: "offers" in state)
    return [maker, friend]


async def play(pages: list[SocketClient], times: list[float]) -> None:
    """Notes how long each move takes to reach the other seat."""
    due = time.perf_counter() + random.random()
    for _ in range(SECONDS):
        await asyncio.sleep(due - time.perf_counter())
        due += 1
        mover, other = sorted(pages, key=lambda page: not page.state["offers"])
        if not mover.state["offers"]:
            return
        heard = asyncio.Event()
        other.on_state, started = heard.set, time.perf_counter()
        answer = mover.send("move", move=mover.first_move())
        await heard.wait()
        times.append((time.perf_counter() - started) * 1000)
        assert await answer == {}


async def measure(server: harness.Server, count: int) -> float:
    tables = [await seat_two(server.url, ("hatred", "classic")[number % 2]) for number in range(count)]
    times, process = list[float](), psutil.Process(server.process.pid)
    process.cpu_percent()
    await asyncio.gather(*(play(pages, times) for pages in tables))
    print(
        f"{count} tables: move to the other seat, median {statistics.median(times):.1f} ms, "
        f"95th percentile {percentile_95(times):.1f} ms; {len(times)} moves; "
        f"server at {process.cpu_percent():.0f}% of a core; {megabytes(server):.0f} MB"
    )
    return percentile_95(times)


def main() -> None:
    with harness.site("--host", "127.0.0.1") as server:
        wait_until_compiled(server)
        one, many = (asyncio.run(measure(server, count)) for count in (1, TABLES))
    print(f"ratio at the 95th percentile: {many / one:.1f}")


if __name__ == "__main__":
    main()
