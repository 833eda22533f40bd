"""``hatred play``: Voilà, serving the app's notebook and nothing else."""

import errno
import logging
import threading
import webbrowser
from typing import Any

from tornado.ioloop import IOLoop
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from hatred_nb.i18n import HatredError, msg
from hatred_nb.server.paths import notebooks_folder, prefer_our_jupyter_files

# Any other extension only slows the page, and Notebook 7's logs an error in it.
_EXTENSIONS = ["anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8"]


class PromptWebsocket(VoilaKernelWebsocketHandler):
    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)  # or each small answer waits about 40 ms for the one before it
        await super().open(kernel_id)


class Site(Voila):
    def init_handlers(self) -> list[Any]:
        ours = {VoilaKernelWebsocketHandler: PromptWebsocket}
        return [(path, ours.get(handler, handler), *rest) for path, handler, *rest in super().init_handlers()]

    def listen(self) -> None:
        try:
            self._bind()
            url = f"http://{self.ip}:{self.port}{self.base_url}"
            print(msg("Hatred and Malice is at {url} (Ctrl+C stops it)", url=url), flush=True)
            if self.open_browser:
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            self.ioloop = IOLoop.current()
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            self.stop()

    def _bind(self) -> None:
        try:
            self.app.listen(self.port, self.ip)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                text = msg(
                    "Port {port} is in use. Stop what is using it, or choose another with --port.",
                    port=self.port,
                )
            else:
                text = msg(
                    "Cannot listen on {host}:{port}. {cause}",
                    host=self.ip,
                    port=self.port,
                    cause=error.strerror,
                )
            raise HatredError(text) from error


def serve(port: int, open_browser: bool, notebook: str | None = None) -> None:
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
    site = Site(
        config=config, port=port, open_browser=open_browser, log_level=logging.WARNING, config_file_paths=[]
    )
    site.initialize([notebook or str(notebooks_folder() / "app.ipynb")])
    site.start()
