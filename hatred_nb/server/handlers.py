"""The server's HTTP routes. Fetching a page changes nothing: only its script takes a seat or creates a table."""

import gzip
import json
import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from tornado.web import Application, HTTPError, RequestHandler

from hatred_nb import frontend
from hatred_nb.i18n import LANGUAGES, msg
from hatred_nb.screens.friends.open_tables import open_tables
from hatred_nb.screens.protocol import as_json
from hatred_nb.screens.site.address import TRAILING_PUNCTUATION, read_address
from hatred_nb.server.connections import ConnectionLimits
from hatred_nb.server.frame import DESCRIPTION, render
from hatred_nb.server.page_socket import PageSocket
from hatred_nb.server.router import Router

_PAGE = r"(table|class|projector|teacher)(?:/(?!socket$)([A-Za-z0-9]{1,40}))?"
# The files served, with their types. ``mimetypes`` is not used, since Windows's registry may call a script plain
# text.
_FILES = {"socket.js": "text/javascript", "page.css": "text/css"}
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'self' ws: wss:"
)
_FULL = msg("The room is full. This page will try again by itself, and any game of yours is kept.")


def application(router: Router, limits: ConnectionLimits) -> Application:
    base, options = re.escape(router.links.base), {"router": router}
    socket_options = {**options, "limits": limits, "sockets": {}}
    routes: list[Any] = [
        (base, FrontPage, options),
        (base + "socket", PageSocket, socket_options),
        (base + _PAGE + "/socket", PageSocket, socket_options),
        (base + _PAGE + "/?", Page, options),
        (base + "tables", OpenTables, options),
        (base + f"built/({'|'.join(map(re.escape, _FILES))})", BuiltFile, options),
    ]
    return Application(routes, default_handler_class=NotFound, default_handler_args=options)


class Handler(RequestHandler):
    """The base of our handlers, which sets the security headers."""

    def initialize(self, router: Router) -> None:
        self.router, self.base = router, router.links.base

    def set_default_headers(self) -> None:
        self.set_header("Connection", "close")  # so that an open page holds only one connection, its socket
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")


class Page(Handler):
    """The HTML of every page. It is always the same, since the script gets the content over the socket."""

    def get(self, *address: str) -> None:
        self.finish(
            render(
                "socket_page.html.j2",
                base=self.base,
                is_private=bool(address),
                description=DESCRIPTION,
                full=_FULL,
            )
        )

    def head(self, *address: str) -> None:
        self.get(*address)


class FrontPage(Page):
    def get(self, *_: str) -> None:
        if read_address(self.request.query).is_for_friend:
            self.redirect(f"{self.base}table/new?{self.request.query}")
        else:
            super().get()


class BuiltFile(Handler):
    def get(self, name: str) -> None:
        is_compressed = "gzip" in self.request.headers.get("Accept-Encoding", "")
        self.set_header("Content-Type", f"{_FILES[name]}; charset=utf-8")
        self.set_header("Vary", "Accept-Encoding")
        if is_compressed:
            self.set_header("Content-Encoding", "gzip")
        self.finish(_built_file(name, is_compressed))


@cache
def _built_file(name: str, is_compressed: bool) -> bytes:
    data = (Path(frontend.__file__).with_name("built") / name).read_bytes()
    return gzip.compress(data, mtime=0) if is_compressed else data


class OpenTables(Handler):
    """Lists the start page's shared tables. The seats' secrets come in the body, so that they reach no log."""

    async def post(self) -> None:
        try:
            sent = json.loads(self.request.body)
            seats = {
                name: secret
                for name, secret in sent["seats"].items()
                if name.isascii() and isinstance(secret, str)
            }
            lang = sent["lang"] if sent["lang"] in LANGUAGES else "en"
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise HTTPError(400) from None
        tables, gone = await open_tables(self.router.registry, seats, self.base)
        self.set_header("Content-Type", "application/json")
        self.finish(as_json({"tables": tables, "gone": gone}, lang))


class NotFound(Handler):
    """Redirects a link that has punctuation after it or lacks its last slash. Anything else is a 404."""

    def prepare(self) -> None:
        path = unquote(self.request.path).rstrip(TRAILING_PUNCTUATION)
        path = self.base if path + "/" == self.base else path
        if re.fullmatch(f"{re.escape(self.base)}({_PAGE}/?)?", path) and path != self.request.path:
            self.redirect(path + (f"?{self.request.query}" if self.request.query else ""))
        else:
            self.set_status(404)
            self.finish(
                render("not_found.html.j2", base=self.base, words=msg("There is nothing at this address."))
            )
