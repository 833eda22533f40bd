"""One page's socket. It carries messages to and from a screen, within limits."""

import json
import time
from asyncio import Future
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

from tornado.ioloop import IOLoop
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from hatred_nb.draw.faces import all_definitions
from hatred_nb.i18n import msg
from hatred_nb.screens.connection import Connection
from hatred_nb.screens.routes import Answer
from hatred_nb.screens.settings import Settings
from hatred_nb.screens.shared.notice import NoticePage
from hatred_nb.screens.shared.room import room
from hatred_nb.server.sockets.house import House, PageScreen

MOST_SOCKETS = 1000
LONGEST_MESSAGE, LONGEST_FROM_A_PUPIL = 100_000, 1_500_000  # characters; a pupil may upload a saved game
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 50, 500
_MOST_UNSENT = 5_000_000  # to a page that has stopped reading
_RETRY_SECONDS = 10


class PageSocket(WebSocketHandler):
    ping_interval = 10  # so that the others see when a page has lost its network
    ping_timeout = 10

    def initialize(self, house: House) -> None:
        self._house = house
        self._connection = Connection(
            self._show, self._send, Settings(), house.runner, int(time.time() * 1000)
        )
        self._screen: PageScreen | None = None
        self._faces: str | None = None  # the language of those that the page has
        self._allowance, self._counted_at = float(MESSAGES_AT_ONCE), time.monotonic()
        self._unsent = 0

    @property
    def _longest(self) -> int:
        return LONGEST_FROM_A_PUPIL if self.path_args[0] == "class" else LONGEST_MESSAGE

    @property
    def max_message_size(self) -> int:
        """Past this, the socket is closed with the message unread."""
        return 4 * self._longest

    def check_origin(self, origin: str) -> bool:
        public = urlsplit(self._house.links.public_url or "")
        return super().check_origin(origin) or (
            bool(public.netloc) and origin.lower() == f"{public.scheme}://{public.netloc}".lower()
        )

    def open(self, *address: str, **_: str) -> None:
        self.set_nodelay(True)
        house, context = self._house, self._connection.context
        house.sockets += 1
        if house.sockets > MOST_SOCKETS:
            self._screen = NoticePage(
                context,
                room(msg("The server is full"), msg("This page will try again by itself.")),
                house.links.base,
            )
            IOLoop.current().call_later(_RETRY_SECONDS, self.close)
        else:
            origin = self.request.headers.get("Origin") or f"{self.request.protocol}://{self.request.host}"
            self._screen = house.screen(address[0], address[1] or "", context, origin)
        self._connection.open(self._screen)

    def on_close(self) -> None:
        screen, self._screen = self._screen, None
        if screen:
            self._house.sockets -= 1
            screen.close()

    def on_message(self, message: str | bytes) -> None:
        now = time.monotonic()
        self._allowance = (
            min(MESSAGES_AT_ONCE, self._allowance + (now - self._counted_at) * MESSAGES_A_SECOND) - 1
        )
        self._counted_at = now
        if self._allowance < -MESSAGES_AT_ONCE:
            return self.close(1008, "Too many messages")
        if message == "ping":  # a page cannot see the protocol's own pings
            return self._send("{}")
        try:
            sent = json.loads(message)
        except (ValueError, RecursionError):
            sent = None
        if len(message) > self._longest:
            return self._connection.answer(
                sent, Answer(msg("That is too much to send at once."), refused=True)
            )
        if self._allowance < 0:
            return self._connection.answer(
                sent, Answer(msg("Too fast. Wait a moment, and try again."), refused=True)
            )
        return self._connection.receive(sent)

    def _show(self, state: str) -> None:
        lang = self._connection.context.settings.lang
        if self._faces != lang:
            self._faces = lang
            self._send(json.dumps({"faces": all_definitions(lang), "lang": lang}))
        self._send(f'{{"state":{state}}}')

    def _send(self, text: str) -> None:
        if self._unsent > _MOST_UNSENT:
            return self.close()
        with suppress(WebSocketClosedError):
            sending = self.write_message(text)
            self._unsent += len(text)
            sending.add_done_callback(partial(self._sent, len(text)))
        return None

    def _sent(self, length: int, sending: "Future[None]") -> None:
        self._unsent -= length
        if not sending.cancelled():
            sending.exception()  # a page that has gone is no fault
