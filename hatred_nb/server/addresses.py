"""The addresses at which the server can be reached."""

import ipaddress
import socket

import psutil

from hatred_nb.i18n import msg

_EVERYWHERE = ("", "0.0.0.0", "::")


def is_local(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses on networks that are up, home and school ranges first."""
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
    """What others call this computer, when the server listens on this host."""
    return (network_addresses() or [socket.gethostname()]) if host in _EVERYWHERE else [host]


def url_of(name: str, port: int, base_url: str) -> str:
    return f"http://{f'[{name}]' if ':' in name else name}:{port}{base_url}"


def announcement(host: str, port: int, base_url: str, max_visitors: int) -> tuple[str, str]:
    """The address to open here, and all that the terminal should say."""
    own = url_of("localhost" if host in _EVERYWHERE else host, port, base_url)
    lines = [str(msg("Hatred and Malice is at {url} (Ctrl+C stops it)", url=own))]
    if not is_local(host):
        lines += [
            str(msg("Share this address: {url}", url=url_of(name, port, base_url)))
            for name in shared_names(host)
        ]
        lines.append(
            str(
                msg("Visitors at a time: up to {limit}. Change that with --max-visitors.", limit=max_visitors)
            )
        )
    return own, "\n".join(lines)
