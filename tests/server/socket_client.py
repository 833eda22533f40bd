"""A stand-in for a page that talks to a server over a real socket."""

import asyncio
import json
import uuid
from urllib.parse import urlsplit

from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect


class SocketClient:
    """``received`` has every message, in order. ``state`` is that of the open section.

    The socket is closed when its event loop ends, if it is still open.
    """

    def __init__(self, records=True):
        self.received, self.stored, self.state, self.site = [], {}, {}, {}
        self.on_state, self.id = lambda: None, uuid.uuid4().hex
        self._has_new_state, self._has_closed = asyncio.Event(), asyncio.Event()
        self._records, self._answers, self._count = records, {}, 0

    async def open(self, link, origin=None):
        parts = urlsplit(link)
        request = HTTPRequest(
            f"ws://{parts.netloc}{parts.path.rstrip('/')}/socket?id={self.id}",
            headers={"Origin": origin or f"http://{parts.netloc}"},
        )
        self.socket = await websocket_connect(request, on_message_callback=self._receive)
        self._closing = asyncio.create_task(self._close_at_the_end(self.socket))
        stored = self.send("stored", items=self.stored)
        await self.ask(
            "hello", query=parts.query, languages=[], key=parts.fragment.removeprefix("key=") or None
        )
        await stored
        return self

    async def _close_at_the_end(self, socket):
        try:
            await self._has_closed.wait()  # asyncio.run cancels this wait
        finally:
            socket.close()
            socket.stream.close()

    def _receive(self, text):
        if text is None:
            self._has_closed.set()
            for answer in self._answers.values():
                answer.set_result(None)
            self._answers.clear()
            return
        for message in json.loads(text):
            self._receive_one(message)

    def _receive_one(self, message):
        if self._records:
            self.received.append(json.dumps(message))
        self.stored |= message.get("keep", {})
        if "state" in message:
            self.site, self.state = message["state"], message["state"]["section"] or {}
            self._has_new_state.set()
            self.on_state()
        if message.get("id") in self._answers:
            self._answers.pop(message["id"]).set_result(message["answer"])

    def send(self, do, **fields):
        """Returns a future of the answer, which is None if the socket closes first."""
        self._count += 1
        answer = self._answers[str(self._count)] = asyncio.get_running_loop().create_future()
        self.write({"do": do, "id": str(self._count), "revision": self.state.get("revision"), **fields})
        return answer

    def write(self, request):
        self.socket.write_message(json.dumps(request))

    async def ask(self, do, **fields):
        return await asyncio.wait_for(self.send(do, **fields), 120)

    async def until(self, condition):
        async with asyncio.timeout(300):
            while not condition(self.state):
                self._has_new_state.clear()
                await self._has_new_state.wait()

    def first_move(self):
        return next(iter(next(iter(self.state["offers"].values()))["targets"].values()))[0]["move"]
