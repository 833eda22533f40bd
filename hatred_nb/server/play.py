"""``hatred play``: Voilà, serving the app's notebook, with the socket host beside it."""

import errno
import gc
import logging
import os
import re
import socket
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.netutil import bind_sockets
from traitlets.config import Config
from voila.app import Voila

from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.screens.site.friends import BASE_VARIABLE
from hatred_nb.server import open_files
from hatred_nb.server.addresses import announcement
from hatred_nb.server.lesson_file import serving_lessons
from hatred_nb.server.paths import notebooks_folder, prefer_our_jupyter_files
from hatred_nb.server.room import Room
from hatred_nb.server.routes import our_routes
from hatred_nb.server.scripts import EXTENSIONS
from hatred_nb.server.sockets.house import House
from hatred_nb.server.sockets.links import ServerLinks, checked_public_url
from hatred_nb.server.sockets.pool import Pool
from hatred_nb.usercode import processes

_WARM_KERNELS = 4
_LARGEST_BODY = 1_000_000
_SWEEP_MS, _TICK_MS, _EXPIRY_MS = 2000, 500, 60_000
_WARM_UP_AFTER_SECONDS = 5  # by when the first kernels have started, and the first page has loaded


class Site(Voila):
    sockets: list[socket.socket]
    max_visitors: int
    house: House

    def init_settings(self) -> dict[str, Any]:
        settings = super().init_settings()
        self.room = Room(self.kernel_manager, self.max_visitors)
        return {**settings, "room": self.room, "websocket_compression_options": {"compression_level": 1}}

    def init_handlers(self) -> list[Any]:
        return our_routes(super().init_handlers(), self.house)

    def listen(self) -> None:
        HTTPServer(self.app, max_body_size=_LARGEST_BODY).add_sockets(self.sockets)
        url, words = announcement(self.ip, self.port, self.base_url, self.max_visitors)
        print(words, *self.house.announcement(), sep="\n", flush=True)
        if self.open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        _spare_the_collector()
        self.ioloop = IOLoop.current()
        PeriodicCallback(self.room.sweep, _SWEEP_MS).start()
        PeriodicCallback(self.house.tick, _TICK_MS).start()
        PeriodicCallback(self.house.store.sweep, _EXPIRY_MS).start()
        with ExitStack() as at_the_end, suppress(KeyboardInterrupt):
            at_the_end.callback(self.stop)
            self.ioloop.call_later(_WARM_UP_AFTER_SECONDS, _warm_up, at_the_end)
            self.ioloop.start()


def _spare_the_collector() -> None:
    """A full collection stops every table. So it leaves out what was imported, and comes seldom."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 10, 100)


def _warm_up(at_the_end: ExitStack) -> None:
    at_the_end.callback(processes.stop, processes.start("hatred_nb.server.warm_up"))


def serve(
    port: int,
    open_browser: bool,
    *,
    host: str = "localhost",
    base_url: str = "/",
    max_visitors: int = 40,
    lessons: Path | None = None,
    notebook: str | None = None,
    data: Path | None = None,
    class_title: str | None = None,
    public_url: str | None = None,
) -> None:
    prefix = _checked_prefix(base_url)
    links = ServerLinks(host, port, prefix, public_url and checked_public_url(public_url, prefix))
    open_files.allow_for(max_visitors)
    sockets = _bind(host, port)  # before any kernel starts
    house = House(
        (data or user_data_path("hatred-nb", appauthor=False)).expanduser(), links, class_title, Pool()
    )
    if data and house.store.path.exists():
        house.store.count(
            "table"
        )  # so that a folder which was named, and cannot be used, is refused here and now
    os.environ[BASE_VARIABLE] = prefix
    prefer_our_jupyter_files()
    # 127.0.0.1 is not for one person, as localhost is, but for a proxy. A class needs no kernels.
    warm = 1 if host == "localhost" or class_title else min(_WARM_KERNELS, 1 + max_visitors // 10)
    site = Site(config=_config(warm), config_file_paths=[], log_level=logging.ERROR)
    site.ip, site.port, site.base_url, site.open_browser = host, port, prefix, open_browser
    site.sockets, site.max_visitors, site.house = sockets, max_visitors, house
    logging.getLogger("tornado").setLevel(logging.ERROR)
    with serving_lessons(lessons), closing(house.store):
        house.migrate_marks()
        site.initialize([notebook or str(notebooks_folder() / "app.ipynb")])
        site.start()


def _config(warm_kernels: int) -> Config:
    config = Config()
    config.VoilaConfiguration = Config(
        template="hatred",
        extension_allowlist=EXTENSIONS,
        file_allowlist=[],
        allow_template_override="NO",
        allow_theme_override="NO",
        preheat_kernel=True,
        default_pool_size=warm_kernels,
    )
    # Warming the next kernel waits until this visitor's page has loaded, if that is on the same computer.
    config.VoilaKernelManager = Config(fill_delay=3 if warm_kernels == 1 else 0.5)
    # A restarted kernel would be empty. The page reloads instead, and resumes from the browser's copy.
    config.KernelManager = Config(autorestart=False)
    if sys.platform == "linux":
        # Sockets in a private folder. Elsewhere their paths are too long, or there are none.
        config.KernelManager.transport = "ipc"
    return config


def _checked_prefix(base_url: str) -> str:
    if not re.fullmatch(r"[\w/.%@~-]*", base_url, re.ASCII):
        raise HatredError(msg("--base-url is a path such as /cards/, not “{text}”.", text=quoted(base_url)))
    return "/" + "".join(f"{part}/" for part in base_url.split("/") if part)


def _bind(host: str, port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, host)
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
