import asyncio
from datetime import UTC, datetime, timedelta
from functools import wraps
from types import SimpleNamespace

import pytest

from hatred_nb.server import addresses
from hatred_nb.server.room import Room
from tests.helpers import run_async


def in_a_loop(test):
    @wraps(test)
    def run(**arguments):
        run_async(test(**arguments))

    return run


class Kernels(dict):
    """As much of Voilà's kernel manager as the room uses."""

    get_kernel = dict.get

    async def shutdown_kernel(self, name, now):
        await asyncio.sleep(0)
        del self[name]


class Socket:
    is_closed = False

    def close(self):
        self.is_closed = True


class House:
    """A room with its kernels and its clock."""

    def __init__(self, capacity):
        self.kernels, self.now, self.sockets = Kernels(), 0, {}
        self.room = Room(self.kernels, capacity, lambda: self.now)

    async def visit(self, name, reaches="table", browser=None, address="", idle_minutes=0):
        """The visit gets as far as the page, its first script, or the table."""
        seat = await self.room.admit(browser or name, address, lambda: False)
        if seat:
            self.kernels[name] = SimpleNamespace(
                last_activity=datetime.now(UTC) - timedelta(minutes=idle_minutes),
                is_alive=lambda: asyncio.sleep(0, True),
            )
            self.room.assign(seat, name)
            self.room.page_sent(seat)
            if reaches == "script":
                self.room.claim(name)
            if reaches == "table":
                self.room.connect(name, self.sockets.setdefault(name, Socket()))
        return seat


@pytest.mark.parametrize(
    ("reaches", "seconds_here", "idle_minutes", "capacity", "stays"),
    [
        ("table", 9999, 29, 9, True),
        ("table", 9999, 31, 9, False),
        ("table", 9999, 6, 1, False),
        ("script", 44, 600, 9, True),
        ("script", 46, 0, 9, False),
        ("page", 14, 0, 9, True),
        ("page", 16, 0, 9, False),
    ],
    ids=["thinking", "idle", "idle in a full room", "loading a warm kernel", "left", "just sent", "a robot"],
)
@in_a_loop
async def test_which_kernels_are_reaped(reaches, seconds_here, idle_minutes, capacity, stays):
    house = House(capacity)
    house.kernels["warm"] = None
    await house.visit("visitor", reaches, idle_minutes=idle_minutes)
    house.now += seconds_here
    await house.room.sweep()
    assert set(house.kernels) == {"warm", *["visitor"] * stays}


@in_a_loop
async def test_a_dropped_network_has_45_seconds_from_the_drop():
    house = House(9)
    await house.visit("visitor")
    house.now = 1000
    house.room.disconnect(house.sockets["visitor"])
    for house.now, kernels in ((1044, {"visitor"}), (1046, set())):
        await house.room.sweep()
        assert set(house.kernels) == kernels


@in_a_loop
async def test_a_hundred_reloads_hold_two_seats_and_spare_the_browsers_other_tabs():
    house = House(40)
    await house.visit("playing", browser="one")
    await house.visit("another link", "script", browser="one", address="deal=7")
    for number in range(100):
        await house.visit(number, "script", browser="one")
    assert set(house.kernels) == {"playing", "another link", 98, 99}


@in_a_loop
async def test_in_a_full_room_a_reload_keeps_its_seat_and_a_newcomer_gets_none():
    house = House(3)
    await house.visit("reloaded", browser="one", address="deal=7")
    await house.visit("other tab", browser="one")
    await house.visit("slow phone", "script")
    house.now += 30
    assert not await house.visit("newcomer")
    await house.visit("anew", browser="one", address="deal=7")
    assert set(house.kernels) == {"anew", "other tab", "slow phone"}
    assert [name for name, socket in house.sockets.items() if socket.is_closed] == ["reloaded"]


@pytest.mark.parametrize(("is_a_browser", "stays"), [(False, "newcomer"), (True, "first")])
@in_a_loop
async def test_a_newcomer_to_a_full_room_waits_to_see_whether_a_seat_is_a_robots(is_a_browser, stays):
    house = House(1)
    await house.visit("first", "page")
    waiting = asyncio.create_task(house.visit("newcomer"))
    await asyncio.sleep(0)
    assert not waiting.done()
    if is_a_browser:
        house.room.claim("first")
    house.now += 3
    await waiting
    assert set(house.kernels) == {stays}


def test_a_classroom_server_prints_the_address_to_share(monkeypatch):
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["teacher.example"])
    own, words = addresses.announcement("0.0.0.0", 8866, "/", 40)
    assert own == "http://localhost:8866/"
    assert "Share this address: http://teacher.example:8866/" in words
    assert "Share" not in addresses.announcement("localhost", 8866, "/", 40)[1]
