"""Who is on the server. Every visit starts a kernel, and Voilà has no limit on them."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Protocol

UNCLAIMED_SECONDS = 15  # the page was fetched and no script in it has run, as with a robot
UNCLAIMED_SECONDS_WHEN_FULL = 3
UNATTENDED_SECONDS = 45  # with no page connected: it is still loading, or its network has dropped
IDLE_SECONDS = 30 * 60  # with a page connected but no click
IDLE_SECONDS_WHEN_FULL = 5 * 60
_MOST_LOADING = 2  # for one address in one browser: two may be two tabs, but more are reloads
_PATIENCE_SECONDS = 0.05


class Socket(Protocol):
    def close(self) -> None: ...


@dataclass(eq=False)
class Seat:
    """One load of the page. It counts from the moment of admission until its kernel has gone."""

    browser: str
    address: str
    kernel_id: str = ""
    attended_at: float | None = None  # None until the page has been sent
    is_claimed: bool = False
    is_leaving: bool = False
    sockets: set[Socket] = field(default_factory=set)


class Room:
    """Stopping a kernel loses nothing, since the browser keeps the game."""

    def __init__(self, kernels: Any, capacity: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._kernels, self._capacity, self._clock = kernels, capacity, clock
        self._seats: list[Seat] = []  # the oldest first

    async def admit(self, browser: str, address: str, has_left: Callable[[], bool]) -> Seat | None:
        """A seat, or None if the room is full or the visitor has stopped waiting."""
        deadline = self._clock() + UNCLAIMED_SECONDS_WHEN_FULL
        while not has_left():
            own = [seat for seat in self._seats if seat.browser == browser]
            loading = [seat for seat in own if seat.address == address and not seat.sockets]
            if len(loading) >= _MOST_LOADING:
                await self._make_way(loading[0])
            elif not self._is_full:
                self._seats.append(Seat(browser, address))
                return self._seats[-1]
            elif own:  # a reload asks for its page before the old one has gone, and keeps that one's seat
                await self._make_way(min(reversed(own), key=lambda seat: _claim_to_stay(seat, address)))
            elif robots := [seat for seat in self._seats if self._is_unclaimed(seat)]:
                await self.dismiss(robots[0])
            elif self._clock() <= deadline and any(
                seat.is_leaving or not seat.is_claimed for seat in self._seats
            ):
                await asyncio.sleep(_PATIENCE_SECONDS)
            else:
                break
        return None

    def assign(self, seat: Seat, kernel_id: str) -> None:
        seat.kernel_id = kernel_id

    def page_sent(self, seat: Seat) -> None:
        seat.attended_at = self._clock()

    def claim(self, kernel_id: str) -> None:
        """A script in the page has run, so this is a browser."""
        for seat in self._seats_of(kernel_id):
            seat.is_claimed = True

    def connect(self, kernel_id: str, socket: Socket) -> None:
        self.claim(kernel_id)
        for seat in self._seats_of(kernel_id):
            seat.sockets.add(socket)

    def disconnect(self, socket: Socket) -> None:
        for seat in self._seats:
            if socket in seat.sockets:
                seat.sockets.remove(socket)
                seat.attended_at = self._clock()

    async def sweep(self) -> None:
        for seat in self._seats.copy():
            if seat.kernel_id and await self._is_abandoned(seat):
                await self.dismiss(seat)

    async def dismiss(self, seat: Seat) -> None:
        if seat.is_leaving:
            return
        seat.is_leaving = True
        try:
            if seat.kernel_id in self._kernels:
                await self._kernels.shutdown_kernel(seat.kernel_id, now=True)
        finally:
            self._seats.remove(seat)
            for socket in seat.sockets.copy():
                socket.close()  # which is how the page learns of it without a click

    async def dismiss_kernel(self, kernel_id: str) -> None:
        for seat in self._seats_of(kernel_id):
            await self.dismiss(seat)

    @property
    def _is_full(self) -> bool:
        return len(self._seats) >= self._capacity

    def _seats_of(self, kernel_id: str) -> list[Seat]:
        return [seat for seat in self._seats if seat.kernel_id == kernel_id]

    async def _make_way(self, seat: Seat) -> None:
        if seat.attended_at is None or seat.is_leaving:  # its kernel is still starting, or already stopping
            await asyncio.sleep(_PATIENCE_SECONDS)
        else:
            await self.dismiss(seat)

    def _unattended_seconds(self, seat: Seat) -> float:
        return 0 if seat.sockets or seat.attended_at is None else self._clock() - seat.attended_at

    def _is_unclaimed(self, seat: Seat) -> bool:
        limit = UNCLAIMED_SECONDS_WHEN_FULL if self._is_full else UNCLAIMED_SECONDS
        return not (seat.is_claimed or seat.is_leaving) and self._unattended_seconds(seat) >= limit

    async def _is_abandoned(self, seat: Seat) -> bool:
        if seat.kernel_id not in self._kernels:
            return True
        kernel = self._kernels.get_kernel(seat.kernel_id)
        if seat.sockets:
            idle = (datetime.now(UTC) - kernel.last_activity).total_seconds()
            if idle > (IDLE_SECONDS_WHEN_FULL if self._is_full else IDLE_SECONDS):
                return True
        limit = UNATTENDED_SECONDS if seat.is_claimed else UNCLAIMED_SECONDS
        return self._unattended_seconds(seat) > limit or not await kernel.is_alive()


def _claim_to_stay(seat: Seat, address: str) -> tuple[bool, bool, bool]:
    """Of one browser's seats, the least is the likeliest to be the page that is being reloaded."""
    return not seat.is_leaving, bool(seat.sockets), seat.address != address
