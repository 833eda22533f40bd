"""Who is on the server. Every visit starts a kernel, and Voilà has no limit on them."""

import time
from datetime import UTC, datetime
from typing import Any

UNATTENDED_SECONDS = 45  # with no page connected: a dropped tab, or a robot that only fetched the page
IDLE_SECONDS = 30 * 60  # with a page connected but no click
IDLE_SECONDS_WHEN_FULL = 5 * 60


class Room:
    """Stopping a kernel loses nothing, since the browser keeps the game."""

    def __init__(self, kernels: Any, capacity: int) -> None:
        self.kernels, self.capacity = kernels, capacity
        self.arriving = 0  # visitors who have been let in, and are waiting for a kernel
        self.seats: dict[str, str] = {}  # the kernel that each browser's cookie stands for
        self.sockets: set[Any] = set()  # the open pages' websockets
        self._last_attended: dict[str, float] = {}

    def note_visitor(self, kernel_id: str) -> None:
        self._last_attended[kernel_id] = time.monotonic()

    @property
    def is_full(self) -> bool:
        return (
            self.arriving + sum(kernel_id in self.kernels for kernel_id in self._last_attended)
            >= self.capacity
        )

    async def sweep(self) -> None:
        for kernel_id in list(self._last_attended):
            if kernel_id not in self.kernels or await self._is_abandoned(kernel_id):
                await self.dismiss(kernel_id)

    async def dismiss(self, kernel_id: str) -> None:
        if self._last_attended.pop(kernel_id, None) is None:
            return
        self.seats = {seat: held for seat, held in self.seats.items() if held != kernel_id}
        self.arriving += 1  # the seat is not free until the kernel has gone
        try:
            if kernel_id in self.kernels:
                await self.kernels.shutdown_kernel(kernel_id, now=True)
        finally:
            self.arriving -= 1
        for socket in [socket for socket in self.sockets if socket.kernel_id == kernel_id]:
            socket.close()  # which is how the page learns of it without a click

    async def _is_abandoned(self, kernel_id: str) -> bool:
        kernel = self.kernels.get_kernel(kernel_id)
        if self.kernels.kernel_model(kernel_id)["connections"]:
            self.note_visitor(kernel_id)
            idle = (datetime.now(UTC) - kernel.last_activity).total_seconds()
            if idle > (IDLE_SECONDS_WHEN_FULL if self.is_full else IDLE_SECONDS):
                return True
        unattended = time.monotonic() - self._last_attended.get(kernel_id, 0)
        return unattended > UNATTENDED_SECONDS or not await kernel.is_alive()
