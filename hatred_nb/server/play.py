"""``hatred play``: Voilà, serving the app's notebook and nothing else."""

import errno
import logging
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.netutil import bind_sockets
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from hatred_nb.i18n import HatredError, msg
from hatred_nb.server.paths import notebooks_folder, prefer_our_jupyter_files

# Any other extension only slows the page, and Notebook 7's logs an error in it.
_EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8"]


class PromptWebsocket(VoilaKernelWebsocketHandler):
    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)  # or each small answer waits about 40 ms for the one before it
        await super().open(kernel_id)


class Page(TornadoVoilaHandler):
    async def get(self, path: str | None = None) -> None:
        _ = self.xsrf_token  # sets the cookie without which a closing page cannot stop its kernel
        await super().get(path)


class Site(Voila):
    sockets: list[socket.socket]

    def init_handlers(self) -> list[Any]:
        ours = {VoilaKernelWebsocketHandler: PromptWebsocket, TornadoVoilaHandler: Page}
        return [(path, ours.get(handler, handler), *rest) for path, handler, *rest in super().init_handlers()]

    def listen(self) -> None:
        HTTPServer(self.app).add_sockets(self.sockets)
        url = f"http://{self.ip}:{self.port}{self.base_url}"
        print(msg("Hatred and Malice is at {url} (Ctrl+C stops it)", url=url), flush=True)
        if self.open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        self.ioloop = IOLoop.current()
        try:
            with suppress(KeyboardInterrupt):
                self.ioloop.start()
        finally:
            self.stop()


def _bind(host: str, port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, host)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            text = msg(
                "Port {port} is in use. Stop what is using it, or choose another with --port.", port=port
            )
        else:
            text = msg("Cannot listen on {host}:{port}. {cause}", host=host, port=port, cause=error.strerror)
        raise HatredError(text) from error


def serve(port: int, open_browser: bool, notebook: str | None = None) -> None:
    sockets = _bind("localhost", port)  # before any kernel starts
    prefer_our_jupyter_files()
    config = Config()
    config.VoilaConfiguration = Config(
        template="hatred",
        extension_allowlist=_EXTENSIONS,
        file_allowlist=[],
        allow_template_override="NO",
        allow_theme_override="NO",
        preheat_kernel=True,
        default_pool_size=1,
    )
    config.MappingKernelManager = Config(cull_idle_timeout=3600, cull_interval=60)
    if sys.platform == "linux":
        # Sockets in a private folder. Elsewhere their paths are too long, or there are none.
        config.KernelManager = Config(transport="ipc")
    site = Site(
        config=config, port=port, open_browser=open_browser, log_level=logging.ERROR, config_file_paths=[]
    )
    site.sockets = sockets
    site.tornado_settings = {"compress_response": True}
    logging.getLogger("tornado").setLevel(logging.ERROR)
    site.initialize([notebook or str(notebooks_folder() / "app.ipynb")])
    site.start()
