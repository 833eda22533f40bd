"""The routes that a visitor can reach: the page, its scripts, the visitor's own kernel, and the socket host's."""

import re
from collections import ChainMap
from typing import Any

from jupyter_server.base.handlers import FileFindHandler
from jupyter_server.services.kernels.handlers import KernelHandler
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.static_file_handler import MultiStaticFileHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from hatred_nb.server.kernel_handlers import KernelSocket, KernelStatus, Leave
from hatred_nb.server.page import Page
from hatred_nb.server.plain_pages import NothingHere
from hatred_nb.server.scripts import EXTENSIONS, Script, listing
from hatred_nb.server.sockets.house import House
from hatred_nb.server.sockets.routes import socket_routes

_KERNEL_HANDLERS = {
    VoilaKernelWebsocketHandler: KernelSocket,
    KernelHandler: KernelStatus,
    VoilaShutdownKernelHandler: Leave,
}


def our_routes(voila_routes: list[Any], house: House) -> list[Any]:
    base_url = house.links.base
    return [
        *_kept(voila_routes, base_url),
        *socket_routes(house),
        (".*", NothingHere, {"base_url": base_url}),
    ]


def _kept(voila_routes: list[Any], base_url: str) -> list[Any]:
    """Of Voilà's routes, only those that the page needs. Files, templates and logins are left out."""
    routes: list[Any] = []
    for path, handler, *options in voila_routes:
        if handler is TornadoVoilaHandler:
            routes.append((re.escape(base_url), Page, *options))
        elif handler is MultiStaticFileHandler:
            routes.append((path, Script, {"files": listing(options[0]["paths"])}))
        elif handler is FileFindHandler:
            found = (listing(options[0]["path"], extension) for extension in EXTENSIONS)
            routes.append((path, Script, {"files": dict(ChainMap(*found))}))
        elif handler in _KERNEL_HANDLERS:
            routes.append((path, _KERNEL_HANDLERS[handler]))
    return routes
