"""Listening for connections, and keeping their number within what the system allows."""

import asyncio
import errno
import socket
import sys
from contextlib import suppress
from typing import NamedTuple

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets

from hatred_nb.i18n import HatredError, msg, quoted

MAX_OTHER_PAGES = 1000  # the most open pages of shared tables and classes
_WINDOWS_CONNECTIONS = 500  # Tornado runs on select() there, which fails past 512 sockets
_OWN_FILES = 64  # open files reserved for the store, the pipes to workers and the like
_SPARE = 50  # connections kept free, so that a newcomer can always be told that the server is full


class ConnectionLimits(NamedTuple):
    connections: int
    pages: int
    front_pages: int


def limits_for(visitors: int) -> ConnectionLimits:
    wanted = visitors + MAX_OTHER_PAGES + _SPARE
    connections = min(wanted, _allowed_connections(wanted))
    pages = max(1, connections - _SPARE)
    return ConnectionLimits(connections, pages, min(visitors, pages))


def _allowed_connections(wanted: int) -> int:
    """Returns how many connections the system allows, after raising the limit on open files if that is needed."""
    if sys.platform == "win32":
        return _WINDOWS_CONNECTIONS
    import resource

    needed = wanted + _OWN_FILES
    soft, hard = (
        needed if n == resource.RLIM_INFINITY else n for n in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if soft < needed:
        with suppress(ValueError, OSError):  # macOS refuses a high number, though its hard limit is infinite
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(needed, hard), hard))
            soft = min(needed, hard)
    return soft - _OWN_FILES


def listen(host: str, port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, host, backlog=1024)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            text = msg(
                "Port {port} is in use. Stop what is using it, or choose another with --port.", port=port
            )
        else:
            text = msg(
                "Cannot listen on {host}:{port}. {cause}", host=quoted(host), port=port, cause=str(error)
            )
        raise HatredError(text) from error


async def accept(listeners: list[socket.socket], server: HTTPServer, most: int) -> None:
    """Accepts connections until cancelled. Beyond ``most``, a new one waits in the system's queue."""
    loop, streams = asyncio.get_running_loop(), list[IOStream]()

    async def accept_on(listener: socket.socket) -> None:
        while True:
            streams[:] = [stream for stream in streams if not stream.closed()]
            with suppress(OSError):  # the client has already gone
                if len(streams) + len(listeners) <= most:
                    connection, address = await loop.sock_accept(listener)
                    streams.append(IOStream(connection))
                    server.handle_stream(streams[-1], address)
                    continue
            await asyncio.sleep(0.05)

    await asyncio.gather(*map(accept_on, listeners))
