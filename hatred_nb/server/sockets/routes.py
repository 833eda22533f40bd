"""The socket host's addresses. Fetching a page changes nothing: only its script takes a seat or opens a table."""

import json
import re
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from tornado.web import HTTPError, RequestHandler

from hatred_nb import frontend
from hatred_nb.i18n import LANGUAGES
from hatred_nb.screens.protocol import as_json
from hatred_nb.screens.shared.server import StoreError
from hatred_nb.server.frame import framed
from hatred_nb.server.scripts import Script, listing
from hatred_nb.server.sockets.house import House
from hatred_nb.server.sockets.page_socket import LONGEST_MESSAGE, PageSocket

# No script of ours calls eval, but the tools that drive a browser do.
_POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'self' ws: wss:"
)


def socket_routes(house: House) -> list[Any]:
    base, options = re.escape(house.links.base), {"house": house}
    page = base + r"(table|class|projector|teacher)(?:/(?!socket$)([A-Za-z0-9]{1,40}))?"
    return [
        (page + "/socket", PageSocket, options),
        (page + "/?", SocketPage, options),
        (base + "tables", OpenTables, options),
        (
            base + r"built/([\w.]+)",
            Script,
            {"files": listing([str(Path(frontend.__file__).with_name("built"))])},
        ),
    ]


@cache
def _html(base: str) -> str:
    return framed(
        '<meta name="robots" content="noindex">\n'
        f'<link rel="stylesheet" href="{escape(base)}built/page.css">\n'
        f'<script type="module" src="{escape(base)}built/socket.js"></script>'
    )


class SocketPage(RequestHandler):
    def initialize(self, house: House) -> None:
        self._house = house

    def get(self, *_: str) -> None:
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-cache")
        self.finish(_html(self._house.links.base))

    head = get


class OpenTables(RequestHandler):
    """The start page sends its seats' secrets in the body, which reaches no log, and is told of their tables."""

    def initialize(self, house: House) -> None:
        self._house = house

    def check_xsrf_cookie(self) -> None:
        """It changes nothing, and no cookie counts."""

    def post(self) -> None:
        try:
            sent = json.loads(self.request.body[:LONGEST_MESSAGE])
            seats = {
                name: secret
                for name, secret in sent["seats"].items()
                if name.isascii() and isinstance(secret, str)
            }
            lang = sent["lang"] if sent["lang"] in LANGUAGES else "en"
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise HTTPError(400) from None
        try:
            tables, gone = self._house.hall.listed(seats, self._house.links.base)
        except StoreError:
            tables, gone = [], []  # the table's own page says what is wrong
        self.set_header("Content-Type", "application/json")
        self.finish(as_json({"tables": tables, "gone": gone}, lang))
