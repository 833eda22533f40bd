"""The site's one page, for which a visitor needs a seat in the room."""

import re
import secrets

from voila.tornado.handler import TornadoVoilaHandler

from hatred_nb.i18n import msg
from hatred_nb.screens.site.address import read_address
from hatred_nb.server.plain_pages import PlainErrors, plain_page
from hatred_nb.server.room import Room, Seat

_RETRY_SECONDS = 20
_BROWSER = "hatred-seat"  # the cookie that tells a reload from a newcomer
_KERNEL_ID = re.compile(r'"kernelId": "([\w-]+)"')
_ROBOT = re.compile(
    r"(?<!cu)bot\b|crawler|spider|preview|externalhit|vkshare|mastodon|^whatsapp|^viber", re.IGNORECASE
)


class Page(PlainErrors, TornadoVoilaHandler):
    _has_left = False

    def on_connection_close(self) -> None:
        self._has_left = True
        super().on_connection_close()

    async def get(self, path: str | None = None) -> None:
        self.set_header("Cache-Control", "no-cache, no-store, must-revalidate")
        if read_address(self.request.query).is_for_friend:  # which needs no kernel
            self.redirect(f"{self.base_url}table/new?{self.request.query}")
            return
        browser = self.get_cookie(_BROWSER)
        if not browser:
            browser = secrets.token_hex(16)
            self.set_cookie(_BROWSER, browser, path=self.base_url, httponly=True, samesite="Lax")
            if _ROBOT.search(self.request.headers.get("User-Agent", "")):
                # A person who is taken for a link preview has the cookie now, so the link lets them in.
                words = msg("A patience for two. Learn it and play it in your browser.")
                plain_page(self, 200, words, f"?{self.request.query}")
                return
        room: Room = self.settings["room"]
        if seat := await room.admit(browser, self.request.query, lambda: self._has_left):
            await self._send_page(room, seat)
        else:
            self.set_header("Retry-After", _RETRY_SECONDS)
            self.set_header("Refresh", _RETRY_SECONDS)
            words = msg(
                "The room is full. This page will try again by itself, and any game of yours is kept."
            )
            plain_page(self, 503, words)

    async def _send_page(self, room: Room, seat: Seat) -> None:
        _ = self.xsrf_token  # sets the cookie without which a closing page cannot stop its kernel
        self.flush()  # so that a reload has the cookies, however long the kernel takes
        is_whole = False
        try:
            async for html in self.get_generator():
                # The page is the only place where Voilà says which kernel, warm or new, a visitor got.
                if not seat.kernel_id and (found := _KERNEL_ID.search(html)):
                    room.assign(seat, found[1])
                self.write(html)
                self.flush()
            is_whole = True
        finally:
            room.page_sent(seat)
            if self._has_left or not is_whole:
                await room.dismiss(seat)
