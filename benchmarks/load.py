"""What the benchmarks of many visitors share. The visitors are scripts that speak the page's protocol,
since so many browsers would measure this machine and not the server. Everything stays on loopback.
"""

import json
import re
import statistics
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psutil
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from tests.browser import harness
from tests.server.socket_client import SocketClient


def percentile_95(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def wait_until_compiled(server: harness.Server) -> None:
    while "The compiled code is ready" not in server.log():
        time.sleep(0.5)


def megabytes(server: harness.Server) -> float:
    """Of the server and all its kernels and workers, with shared pages counted once (PSS)."""
    root, total = psutil.Process(server.process.pid), 0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


class KernelVisitor(SocketClient):
    """The same script, on the Voilà page."""

    async def open(self, link: str, origin: str | None = None) -> "KernelVisitor":
        url, _, query = link.partition("?")
        page = (await AsyncHTTPClient().fetch(url, request_timeout=120)).body.decode()
        kernel = re.search(r'"kernelId": "([\w-]+)"', page)[1]
        self._comm, control = "", uuid.uuid4().hex
        address = f"{url.replace('http', 'ws')}api/kernels/{kernel}/channels"
        self.socket = await websocket_connect(address, on_message_callback=self._receive_from_kernel)
        self._post("comm_open", {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}})
        self._post("comm_msg", {"comm_id": control, "data": {"method": "request_states"}})
        await self.until(lambda _: self._comm)
        await self.ask("stored", items=self.stored)
        await self.ask("hello", query=query, languages=[], key=None)
        return self

    def _post(self, kind: str, content: dict[str, Any]) -> None:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "class", "version": "5.3"}
        message = {
            "header": header,
            "parent_header": {},
            "metadata": {"version": "1.0.0"},
            "content": content,
        }
        self.socket.write_message(json.dumps(message | {"channel": "shell"}))

    def write(self, request: dict[str, Any]) -> None:
        self._post("comm_msg", {"comm_id": self._comm, "data": {"method": "custom", "content": request}})

    def _receive_from_kernel(self, text: str | None) -> None:
        data = json.loads(text)["content"].get("data", {}) if text else {}
        for comm, model in data.get("states", {}).items():
            self._comm = comm if "_state" in model["state"] else self._comm
            self._has_new_state.set()
        if "_state" in data.get("state", {}):
            self._receive_one({"state": json.loads(data["state"]["_state"])})
        elif data.get("method") == "custom":
            self._receive_one(data["content"])
            if data["content"].get("more"):
                self.send("work")
