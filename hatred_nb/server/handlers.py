"""The routes that a visitor can reach: the page, its scripts, and the visitor's own kernel."""

import re
import secrets
from collections import ChainMap
from html import escape
from typing import Any

from jupyter_server.base.handlers import FileFindHandler
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado.web import RequestHandler
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.static_file_handler import MultiStaticFileHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from hatred_nb.i18n import LANGUAGES, Message, msg, say
from hatred_nb.i18n.language import language_code
from hatred_nb.server.scripts import EXTENSIONS, Script, listing

_RETRY_SECONDS = 20
_SEAT = "hatred-seat"
_KERNEL_ID = re.compile(r'"kernelId": "([\w-]+)"')


def _plain_page(handler: RequestHandler, status: int, words: Message, extra: str = "") -> None:
    wanted = language_code(handler.request.headers.get("Accept-Language", "")[:2])
    languages = sorted(LANGUAGES, key=lambda lang: lang != wanted)
    paragraphs = "".join(f'<p lang="{lang}">{escape(say(words, lang))}</p>' for lang in languages)
    handler.set_status(status)
    handler.finish(
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        '<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,"><title>Hatred and Malice</title>'
        '<main style="max-width:30em;margin:25vh auto;padding:0 1em;font:18px/1.5 system-ui,sans-serif;text-align:center">'
        f"{paragraphs}{extra}</main></html>"
    )


class PlainErrors:
    """Jupyter's error pages need templates and routes that are not served here."""

    write_error = RequestHandler.write_error


class Page(PlainErrors, TornadoVoilaHandler):
    async def get(self, path: str | None = None) -> None:
        room = self.settings["room"]
        if room.is_full:
            # A reload asks for its page before the old one has gone, and keeps that one's seat.
            await room.dismiss(room.seats.get(self.get_cookie(_SEAT), ""))
        if room.is_full:
            self.set_header("Retry-After", _RETRY_SECONDS)
            self.set_header("Refresh", _RETRY_SECONDS)
            _plain_page(
                self,
                503,
                msg("The room is full. This page will try again by itself, and any game of yours is kept."),
            )
            return
        _ = self.xsrf_token  # sets the cookie without which a closing page cannot stop its kernel
        seat = secrets.token_hex(16)
        self.set_cookie(_SEAT, seat, path=self.base_url, httponly=True, samesite="Strict")
        room.arriving += 1
        waiting = 1
        try:
            async for html in self.get_generator():
                # The page is the only place where Voilà says which kernel, warm or new, a visitor got.
                if waiting and (found := _KERNEL_ID.search(html)):
                    room.note_visitor(found[1])
                    room.seats[seat] = found[1]
                    room.arriving, waiting = room.arriving - 1, 0
                self.write(html)
                self.flush()
        finally:
            room.arriving -= waiting


class PromptWebsocket(PlainErrors, VoilaKernelWebsocketHandler):
    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)  # or each small answer waits about 40 ms for the one before it
        self.settings["room"].sockets.add(self)
        await super().open(kernel_id)

    def on_close(self) -> None:
        self.settings["room"].sockets.discard(self)
        super().on_close()


class NothingHere(RequestHandler):
    def initialize(self, base_url: str) -> None:
        self.base_url = base_url

    def prepare(self) -> None:
        if self.request.path + "/" == self.base_url:
            self.redirect(self.base_url + (f"?{self.request.query}" if self.request.query else ""))
        else:
            link = f'<p><a href="{escape(self.base_url)}">Hatred and Malice · Ненависть и злоба</a></p>'
            _plain_page(self, 404, msg("There is nothing at this address."), link)


def our_routes(voila_routes: list[Any], base_url: str) -> list[Any]:
    """Of Voilà's routes, only those that the page needs. Files, templates and logins are left out."""
    routes = []
    for path, handler, *options in voila_routes:
        if handler is TornadoVoilaHandler:
            routes.append((re.escape(base_url), Page, *options))
        elif handler is VoilaKernelWebsocketHandler:
            routes.append((path, PromptWebsocket))
        elif handler is MultiStaticFileHandler:
            routes.append((path, Script, {"files": listing(options[0]["paths"])}))
        elif handler is FileFindHandler:
            found = (listing(options[0]["path"], extension) for extension in EXTENSIONS)
            routes.append((path, Script, {"files": dict(ChainMap(*found))}))
        elif handler in (KernelHandler, VoilaShutdownKernelHandler):
            routes.append((path, handler))
    return [*routes, (".*", NothingHere, {"base_url": base_url})]
