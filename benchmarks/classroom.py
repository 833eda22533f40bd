"""Thirty visitors who arrive within a minute and play at once.

Thirty Chromiums would measure this machine and not the server, so each visitor is a script that fetches
the page and speaks the page's protocol. Each checks its final saved game against the engine's.
"""

import asyncio
import json
import re
import statistics
import time
import uuid
from typing import Any

import psutil
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

import hatred_nb as hn
from tests.browser import harness
from tests.helpers import greedy_game

VISITORS, ARRIVAL_SECONDS, THINKING_SECONDS = 30, 60, 1.0


class Visitor:
    def __init__(self) -> None:
        self.states: dict[str, dict[str, Any]] = {}  # the latest of each of our widgets, by its comm
        self.click_times: list[float] = []

    async def arrive(self, url: str) -> None:
        page = (await AsyncHTTPClient().fetch(url, request_timeout=120)).body.decode()
        kernel = re.search(r'"kernelId": "([\w-]+)"', page)[1]
        self.socket = await websocket_connect(f"{url.replace('http', 'ws')}api/kernels/{kernel}/channels")
        control = uuid.uuid4().hex
        await self._send(
            "comm_open", {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}}
        )
        await self._send("comm_msg", {"comm_id": control, "data": {"method": "request_states"}})
        while "states" not in (data := await self._hear()):
            pass
        self.states |= {comm: model["state"].get("_state", {}) for comm, model in data["states"].items()}

    async def _send(self, kind: str, content: dict[str, Any]) -> None:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "class", "version": "5.3"}
        message = {
            "header": header,
            "parent_header": {},
            "metadata": {"version": "1.0.0"},
            "content": content,
        }
        await self.socket.write_message(json.dumps(message | {"channel": "shell"}))

    async def _hear(self) -> dict[str, Any]:
        content = json.loads(await asyncio.wait_for(self.socket.read_message(), 120))["content"]
        data = content.get("data", {})
        if "_state" in data.get("state", {}):
            self.states[content["comm_id"]] = data["state"]["_state"]
        return data

    def widget_with(self, key: str) -> str:
        return next(comm for comm, state in self.states.items() if key in state)

    async def ask(self, comm: str, **request: object) -> dict[str, Any]:
        request |= {"id": uuid.uuid4().hex, "revision": self.states[comm].get("revision")}
        await self._send("comm_msg", {"comm_id": comm, "data": {"method": "custom", "content": request}})
        while (answer := (await self._hear()).get("content", {})).get("id") != request["id"]:
            pass
        assert "notice" not in answer, answer
        return answer

    async def play(self, url: str, deal: int, delay: float) -> float:
        """Looks at the lessons, plays a default game as greedy would, and returns the wait for the table."""
        await asyncio.sleep(delay)
        started = time.perf_counter()
        await self.arrive(url)
        header = self.widget_with("pages")
        await self.ask(header, do="hello", query=f"deal={deal}")
        waited, table = time.perf_counter() - started, self.widget_with("side")
        for page in ("learn", "play"):
            await self.ask(header, do="go", value=page)
        while offers := self.states[table]["offers"]:
            await asyncio.sleep(THINKING_SECONDS)
            started = time.perf_counter()
            await self.ask(table, do="move", move=next(iter(offers.values()))["click"])
            self.click_times.append((time.perf_counter() - started) * 1000)
        saved = (await self.ask(table, do="download"))["download"]["text"]
        assert hn.Game.from_text(saved) == greedy_game(deal=deal), "a crossed game"
        return waited


async def gather(server: harness.Server, count: int) -> float:
    AsyncHTTPClient.configure(None, max_clients=VISITORS)
    visitors = [Visitor() for _ in range(count)]
    games = (
        visitor.play(server.url, n, n * ARRIVAL_SECONDS / VISITORS) for n, visitor in enumerate(visitors)
    )
    waits = await asyncio.gather(*games)
    times = [ms for visitor in visitors for ms in visitor.click_times]
    slow = statistics.quantiles(times, n=20)[-1]
    root = psutil.Process(server.process.pid)
    memory = sum(process.memory_full_info().pss for process in (root, *root.children(recursive=True)))
    print(
        f"{count} at once: wait for the table, median {statistics.median(waits):.1f} s, longest {max(waits):.1f} s; "
        f"click to answer, median {statistics.median(times):.0f} ms, 95th percentile {slow:.0f} ms; "
        f"{len(times)} clicks; server and kernels {memory / 1e9:.2f} GB"
    )
    return slow


def main() -> None:
    slow = []
    for count in (1, VISITORS):
        with harness.site("--host", "127.0.0.1") as server:
            time.sleep(10)
            slow.append(asyncio.run(gather(server, count)))
    print(f"ratio at the 95th percentile: {slow[1] / slow[0]:.1f}")
