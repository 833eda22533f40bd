"""The class plan of docs/classes.md, hurried: on the front page, and under Voilà. ``term.py`` has it in a class.

python -m benchmarks.classroom

Each does the core course, plays the same deal with moves of their own, takes three hints, and tries Statistics
with 100 games and with 50,000. They arrive within ten seconds, and click about twice a second.
"""

import asyncio
import gc
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from tornado.httpclient import AsyncHTTPClient

from benchmarks.load import KernelVisitor, megabytes, percentile_95, wait_until_compiled
from hatred_nb.lessons.courses import CORE
from tests.browser import harness
from tests.server.socket_client import SocketClient

VISITORS, KERNELS, ARRIVAL_SECONDS, HINTS = 200, 30, 10, 3


class Pupil:
    def __init__(self, page: SocketClient, number: int, waits: dict[str, list[float]]) -> None:
        self._page, self._rng, self._waits = page, random.Random(number), waits

    async def _click(
        self, kind: str, do: str, until: Callable[[Any], object] = bool, **fields: object
    ) -> None:
        await asyncio.sleep(self._rng.uniform(0.2, 0.8))
        started = time.perf_counter()
        answer = await self._page.ask(do, **fields)
        assert answer == {}, (do, answer)
        await self._page.until(until)
        self._waits[kind].append(time.perf_counter() - started)

    async def follow_the_plan(self, link: str) -> None:
        await asyncio.sleep(self._rng.uniform(0, ARRIVAL_SECONDS))
        await self._page.open(f"{link}?page=learn")
        await self.take_the_course()
        await self.play_with_hints()
        await self.try_statistics()

    async def take_the_course(self) -> None:
        for lesson in CORE.lessons:
            await self._click("lesson's move", "lesson", value=lesson.name)
            for step in lesson.steps:
                for move in step.solution:
                    await self._click("lesson's move", "move", move=str(move))
                assert self._page.state["coach"]["solved"]
                if step is not lesson.steps[-1]:
                    await self._click("lesson's move", "next")

    async def _move(self, kind: str) -> None:
        targets = self._rng.choice(list(self._page.state["offers"].values()))["targets"]
        await self._click(kind, "move", move=next(iter(targets.values()))[0]["move"])

    async def play_with_hints(self, most_moves: int = 1000) -> None:
        await self._click("free game's move", "return", query="rules=quick&deal=7")
        hints = 0
        for _ in range(most_moves):
            if not (offers := self._page.state["offers"]):
                return
            if len(offers) > 1 and hints < HINTS and self._rng.random() < 0.3:
                hints += 1
                await self._click("hint", "hint", lambda state: state["pointer"])
            await self._move("free game's move")

    async def play_to_the_end(self) -> None:
        """Plays the game that the page shows, perhaps against another pupil."""
        while True:
            await self._page.until(lambda state: state["status"] != "waiting")
            if self._page.state["status"] == "over":
                return
            await self._move("marked game's move")

    async def try_statistics(self) -> None:
        await self._click("statistics", "page", lambda state: not state["stale"], value="statistics")
        for games in (100, 50_000):
            await self._click(
                "statistics", "field", lambda state: not state["stale"], name="games", value=games
            )


async def teach(
    server: harness.Server, name: str, pages: list[SocketClient], link: str
) -> tuple[float, float]:
    AsyncHTTPClient.configure(None, max_clients=len(pages))
    waits = defaultdict[str, list[float]](list)
    lesson = asyncio.gather(
        *(Pupil(page, number, waits).follow_the_plan(link) for number, page in enumerate(pages))
    )
    most = 0.0
    while not lesson.done():
        await asyncio.wait([lesson], timeout=5)
        most = max(most, await asyncio.to_thread(megabytes, server))
    lesson.result()
    waits["move"] = waits.pop("lesson's move") + waits.pop("free game's move")
    print(f"{name}: at most {most:.0f} MB")
    for kind, times in waits.items():
        print(
            f"  {kind}: median {statistics.median(times):.3f} s, 95th percentile {percentile_95(times):.3f} s, "
            f"longest {max(times):.2f} s, of {len(times)}",
            flush=True,
        )
    return most / len(pages), percentile_95(waits["move"])


def main() -> None:
    gc.disable()  # a collection in this process would count as the server's delay
    with harness.site("--host", "127.0.0.1") as server:
        wait_until_compiled(server)
        pages = [SocketClient(records=False) for _ in range(VISITORS)]
        front = asyncio.run(teach(server, f"{VISITORS} visitors to the front page", pages, server.url))
    with harness.voila_site() as server:
        pages = [KernelVisitor(records=False) for _ in range(KERNELS)]
        voila = asyncio.run(teach(server, f"{KERNELS} visitors to hatred voila", pages, server.url))
    memory, move = front[0] / voila[0], front[1] / voila[1]
    print(
        f"The front page to Voilà: memory for each person {memory:.3f}; a move's 95th percentile {move:.3f}"
    )


if __name__ == "__main__":
    main()
