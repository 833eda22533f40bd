"""What a page asks about its kernel. Each tells the room that its visitor has come or gone."""

from jupyter_server.services.kernels.handlers import KernelHandler
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from hatred_nb.server.plain_pages import PlainErrors


class KernelStatus(KernelHandler):
    async def get(self, kernel_id: str) -> None:
        self.settings["room"].claim(kernel_id)
        await super().get(kernel_id)  # type: ignore[misc]  # its decorator hides that it is a coroutine


class KernelSocket(PlainErrors, VoilaKernelWebsocketHandler):
    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)  # or each small answer waits about 40 ms for the one before it
        self.settings["room"].connect(kernel_id, self)
        await super().open(kernel_id)

    def on_close(self) -> None:
        self.settings["room"].disconnect(self)
        super().on_close()


class Leave(VoilaShutdownKernelHandler):
    async def post(self, kernel_id: str) -> None:
        await self.settings["room"].dismiss_kernel(kernel_id)
        self.set_status(204)
