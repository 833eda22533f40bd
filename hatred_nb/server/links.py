"""The addresses at which the server can be reached, and their QR codes."""

import ipaddress
import re
import socket
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from urllib.parse import urlsplit

import psutil
import segno

from hatred_nb.i18n import HatredError, Message, msg, quoted
from hatred_nb.screens.protocol import Invitation

_EVERYWHERE = ("", "0.0.0.0", "::")
_ONLY_HERE = msg(
    "This link works only on this computer, because the server listens on localhost alone. "
    "To let others in, start it again with “--host 0.0.0.0” added to its command."
)


def is_local(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def network_addresses() -> list[str]:
    """Returns this computer's IPv4 addresses on networks that are up, with home and school ranges first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        ipaddress.ip_address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up and address.family == socket.AF_INET
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: not address.startswith(("192.168.", "10.")))


def shared_names(host: str) -> list[str]:
    """Returns the addresses by which others reach this computer, when the server listens on ``host``."""
    return (network_addresses() or [socket.gethostname()]) if host in _EVERYWHERE else [host]


def url_of(name: str, port: int, base_url: str) -> str:
    return f"http://{f'[{name}]' if ':' in name else name}:{port}{base_url}"


def checked_base_url(text: str) -> str:
    if not re.fullmatch(r"[\w/.%@~-]*", text, re.ASCII):
        raise HatredError(msg("--base-url is a path such as /cards/, not “{text}”.", text=quoted(text)))
    return "/" + "".join(f"{part}/" for part in text.split("/") if part)


def checked_public_url(text: str, base: str) -> str:
    """Validates ``--public-url``, and adds the server's base path unless it has a path of its own."""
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
    """Builds the server's links. ``origin`` is the address at which one page reached it, which may be a proxy's."""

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

    @property
    def own_url(self) -> str:
        """The address to open on this computer."""
        return url_of("localhost" if self.host in _EVERYWHERE else self.host, self.port, self.base)

    def announcement(self, max_visitors: int) -> Iterator[Message]:
        yield msg("Hatred and Malice is at {url} (Ctrl+C stops it)", url=self.own_url)
        if not is_local(self.host):
            for name in shared_names(self.host):
                yield msg("Share this address: {url}", url=url_of(name, self.port, self.base))
            yield msg(
                "Visitors at a time: up to {limit}. Change that with --max-visitors.", limit=max_visitors
            )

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
