"""Addresses that other people can reach, and their QR codes."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from urllib.parse import urlsplit

import segno

from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.screens.elements import Invitation
from hatred_nb.server.addresses import is_local, shared_names, url_of

_ONLY_HERE = msg(
    "This link works only on this computer, because the server listens on localhost alone. "
    "To let others in, start it with “hatred play --host 0.0.0.0”."
)


def checked_public_url(text: str, base: str) -> str:
    """With the server's prefix, unless it names a path of its own."""
    try:
        parts = urlsplit(text.strip())
        is_good = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_good = False
    if not is_good or parts.query or parts.fragment or parts.username or len(text) > 200:
        raise HatredError(
            msg(
                "--public-url is an address such as https://cards.example.org/, not “{text}”.",
                text=quoted(text),
            )
        )
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/') + '/' if parts.path.strip('/') else base}"


@dataclass(frozen=True)
class ServerLinks:
    """``origin`` is where one page has reached the server, which behind a proxy only the page knows."""

    host: str
    port: int
    base: str
    public_url: str | None = None
    origin: str | None = None

    def seen_from(self, origin: str | None) -> "ServerLinks":
        return replace(self, origin=origin)

    @cached_property
    def root(self) -> str:
        if self.public_url:
            return self.public_url
        if self.origin and (is_local(self.host) or not _is_local_url(self.origin)):
            return self.origin + self.base
        return url_of(shared_names(self.host)[0], self.port, self.base)

    def invitation(self, path: str) -> Invitation:
        link = self.root + path
        is_unreachable = not self.public_url and _is_local_url(link)
        return {"link": link, "code": _qr_code(link), "warning": _ONLY_HERE if is_unreachable else None}


def _is_local_url(url: str) -> bool:
    name = urlsplit(url).hostname or ""
    return is_local(name) or name in ("0.0.0.0", "::")


@lru_cache(maxsize=512)
def _qr_code(link: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]
