"""``hatred play``: starting and stopping the server."""

import asyncio
import gc
import logging
import signal
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from platformdirs import user_data_path
from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback

from hatred_nb.server import connections
from hatred_nb.server.handlers import application
from hatred_nb.server.lesson_file import serving_lessons
from hatred_nb.server.links import ServerLinks, checked_base_url, checked_public_url
from hatred_nb.server.pool import Pool
from hatred_nb.server.router import Router
from hatred_nb.usercode import processes

_MAX_BODY_BYTES = 100_000
_REQUEST_SECONDS = 10  # a connection that asks nothing for this long is closed
_TICK_MS, _EXPIRY_MS = 1000, 60_000
_COMPILE_AFTER_SECONDS = 5  # compiling waits this long, so that the first page loads first


def serve(
    port: int,
    open_browser: bool,
    *,
    host: str,
    base_url: str,
    max_visitors: int,
    lessons: Path | None,
    data: Path | None,
    class_title: str | None,
    public_url: str | None,
) -> None:
    base = checked_base_url(base_url)
    links = ServerLinks(host, port, base, public_url and checked_public_url(public_url, base))
    folder = (data or user_data_path("hatred-nb", appauthor=False)).expanduser()
    limits = connections.limits_for(max_visitors)
    logging.getLogger("tornado").setLevel(logging.ERROR)

    async def run(cleanup: ExitStack) -> None:
        listeners = [cleanup.enter_context(listener) for listener in connections.listen(host, port)]
        pool = cleanup.enter_context(closing(Pool()))
        router = cleanup.enter_context(closing(Router(folder, links, class_title, pool)))
        if data:  # if --data names a folder that cannot be used, fail at once
            router.store.check()
        server = HTTPServer(
            application(router, limits),
            max_body_size=_MAX_BODY_BYTES,
            idle_connection_timeout=_REQUEST_SECONDS,
            body_timeout=_REQUEST_SECONDS,
        )
        PeriodicCallback(partial(_tick, router), _TICK_MS).start()
        PeriodicCallback(router.store.sweep, _EXPIRY_MS).start()
        loop, stopped = asyncio.get_running_loop(), asyncio.Event()
        loop.call_later(_COMPILE_AFTER_SECONDS, _start_compiling, cleanup)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
        _shorten_pauses()
        print(*links.announcement(limits.front_pages), *router.announcement(), sep="\n", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[links.own_url], daemon=True).start()
        accepting = loop.create_task(connections.accept(listeners, server, limits.connections))
        await stopped.wait()
        accepting.cancel()
        pool.close()

    with serving_lessons(lessons), ExitStack() as cleanup:
        asyncio.run(run(cleanup))


async def _tick(router: Router) -> None:
    """Spreads the periodic work over most of a tick, since a move would have to wait for all that is done at once."""
    for work in (steps := router.periodic_work()):
        work()
        await asyncio.sleep(0.6 * _TICK_MS / 1000 / len(steps))


def _shorten_pauses() -> None:
    """Makes full garbage collections rare and thread switches frequent, since either wait delays every table."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(5_000, 2, 2_000)
    sys.setswitchinterval(0.001)


def _start_compiling(cleanup: ExitStack) -> None:
    cleanup.callback(processes.stop, processes.start("hatred_nb.server.warm_up"))
