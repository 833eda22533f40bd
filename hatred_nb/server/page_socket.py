"""One page's socket. It carries messages to and from a screen, within limits.

The page sends one request a message. What the screen has to say goes as a JSON list of messages, once all that
has been stored is on the disk. So a page gets a state together with what it must keep, or gets neither.
"""

import asyncio
import json
import time
from contextlib import suppress
from urllib.parse import urlsplit

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from hatred_nb.draw.faces import all_definitions
from hatred_nb.i18n import msg
from hatred_nb.screens.connection import Connection, Refresh, Restore, Stored
from hatred_nb.screens.context import Settings
from hatred_nb.screens.protocol import Answer
from hatred_nb.server.connections import ConnectionLimits
from hatred_nb.server.router import FRONT_PAGE, PageScreen, Router

MAX_MOVES = 10_000  # the most moves in a saved game that a page may open
# The longest message in characters, by default and by kind of page. A front page sends all its storage, and a pupil
# may upload a game.
_MAX_MESSAGE_LENGTH, _MAX_LENGTH_FROM = (
    100_000,
    {FRONT_PAGE: 6_000_000, "class": 1_500_000, "teacher": 1_500_000},
)
_MESSAGES_A_SECOND, _MESSAGES_AT_ONCE, _MAX_UNANSWERED = 50, 500, 100
_MAX_UNSENT = 5_000_000  # the most characters queued for a page that has stopped reading
# On a full server, a front page gives its place to a newcomer once it has had no click for this long. So does one
# that has reconnected by itself, which it says with ?idle=1, until its next click.
IDLE_SECONDS = 300
_AUTOMATIC_REQUESTS = (Stored.do, Restore.do, Refresh.do)
_TOO_MANY_MESSAGES, _TRY_AGAIN_LATER = 1008, 1013  # the protocol's codes for closing


class PageSocket(WebSocketHandler):
    ping_interval = 10  # so that the others see when a page has lost its network
    ping_timeout = 10

    def initialize(
        self, router: Router, limits: ConnectionLimits, sockets: dict[object, "PageSocket"]
    ) -> None:
        self._router, self._limits, self._sockets = router, limits, sockets
        self._connection = Connection(
            self._show, self._send, Settings(), router.runner, int(time.time() * 1000), MAX_MOVES
        )
        self._screen: PageScreen | None = None
        self._faces: str | None = None  # the language of the card faces that the page has
        self._allowance, self._counted_at = float(_MESSAGES_AT_ONCE), time.monotonic()
        self._idle_from = time.monotonic() + (0 if self.get_query_argument("idle", "") else IDLE_SECONDS)
        self._unsent: list[str] = []
        self._sending: asyncio.Task[None] | None = None

    @property
    def _kind(self) -> str:
        return self.path_args[0] if self.path_args else FRONT_PAGE

    @property
    def _page_id(self) -> object:
        """The id that a page sends at each reconnect, so that its new socket can replace the dead one."""
        return self.get_query_argument("id", "") or self

    @property
    def _max_length(self) -> int:
        return _MAX_LENGTH_FROM.get(self._kind, _MAX_MESSAGE_LENGTH)

    @property
    def max_message_size(self) -> int:
        """The size in bytes above which Tornado closes the socket without reading the message."""
        return 4 * self._max_length

    def get_compression_options(self) -> dict[str, int]:
        return {"compression_level": 1, "mem_level": 5}

    def check_origin(self, origin: str) -> bool:
        public = urlsplit(self._router.links.public_url or "")
        return super().check_origin(origin) or (
            bool(public.netloc) and origin.lower() == f"{public.scheme}://{public.netloc}".lower()
        )

    def _front_pages(self) -> list["PageSocket"]:
        return [socket for socket in self._sockets.values() if socket._kind == FRONT_PAGE]

    def _is_server_full(self) -> bool:
        return len(self._sockets) >= self._limits.pages or (
            self._kind == FRONT_PAGE and len(self._front_pages()) >= self._limits.front_pages
        )

    def _disconnect(self) -> None:
        self.close(_TRY_AGAIN_LATER)
        self.on_close()

    def _make_room(self) -> None:
        """Disconnects the front page that has been idle longest, if one is. Its browser has its game."""
        idlest = min(self._front_pages(), key=lambda socket: socket._idle_from, default=None)
        if idlest and idlest._idle_from <= time.monotonic():
            idlest._disconnect()

    def open(self, kind: str = FRONT_PAGE, name: str | None = None, *_: str, **__: str) -> None:
        if earlier := self._sockets.get(self._page_id):
            self._idle_from = earlier._idle_from
            earlier._disconnect()
        if self._is_server_full() and not self.get_query_argument("idle", ""):
            self._make_room()
        if self._is_server_full():
            return self.close(_TRY_AGAIN_LATER)
        self.set_nodelay(True)
        origin = self.request.headers.get("Origin") or f"{self.request.protocol}://{self.request.host}"
        self._screen = self._router.screen(kind, name or "", self._connection.context, origin)
        self._sockets[self._page_id] = self
        return self._connection.open(self._screen)

    def on_close(self) -> None:
        screen, self._screen = self._screen, None
        if screen:
            del self._sockets[self._page_id]
            self._connection.close()
            screen.close()

    async def on_message(self, message: str | bytes) -> None:
        if self._screen:
            self._receive(message)
        await asyncio.sleep(0)  # other pages get their turn before this one's next message

    def _receive(self, message: str | bytes) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * _MESSAGES_A_SECOND
        self._allowance, self._counted_at = min(_MESSAGES_AT_ONCE, self._allowance + earned) - 1, now
        if self._allowance < -_MESSAGES_AT_ONCE:
            return self.close(_TOO_MANY_MESSAGES, "Too many messages")
        if message == "ping":  # the page's heartbeat, since it cannot see the protocol's own pings
            return self._send("{}")
        try:
            sent = json.loads(message)
        except (ValueError, RecursionError):
            sent = None
        if len(message) > self._max_length:
            return self._connection.refuse(
                sent, Answer(msg("That is too much to send at once."), refused=True)
            )
        if self._allowance < 0 or self._connection.waiting >= _MAX_UNANSWERED:
            words = msg("Too fast. Wait a moment, and try again.")
            return self._connection.refuse(sent, Answer(words, refused=True))
        if isinstance(sent, dict) and sent.get("do") not in _AUTOMATIC_REQUESTS:
            self._idle_from = now + IDLE_SECONDS
        return self._connection.receive(sent)

    def _show(self, state: str) -> None:
        lang = self._connection.context.settings.lang
        if self._faces != lang:
            self._faces = lang
            self._send(json.dumps({"faces": all_definitions(lang), "lang": lang}))
        self._send(f'{{"state":{state}}}')

    def _send(self, text: str) -> None:
        if not self._screen:
            return
        if sum(map(len, self._unsent)) > _MAX_UNSENT:
            self.close()
            return
        self._unsent.append(text)
        if not self._sending or self._sending.done():
            self._sending = asyncio.create_task(self._send_unsent())

    async def _send_unsent(self) -> None:
        with suppress(WebSocketClosedError):
            while self._unsent:
                messages, self._unsent = self._unsent, []
                if self._kind != FRONT_PAGE:  # a front page stores nothing on the server
                    await self._router.store.synced()
                await self.write_message(f"[{','.join(messages)}]")
