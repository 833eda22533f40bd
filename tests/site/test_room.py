import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from hatred_nb.server import addresses, room


class Kernels(dict):
    """As much of Voilà's kernel manager as the room uses."""

    get_kernel = dict.get

    def kernel_model(self, name):
        return {"connections": self[name].connections}

    async def shutdown_kernel(self, name, now):
        del self[name]


@pytest.mark.parametrize(
    ("connections", "seconds_here", "idle_minutes", "capacity", "stays"),
    [
        (1, 9999, 29, 9, True),
        (1, 9999, 31, 9, False),
        (1, 9999, 6, 1, False),
        (0, 10, 600, 9, True),
        (0, 60, 0, 9, False),
    ],
    ids=["thinking", "idle", "idle in a full room", "still loading a warm kernel", "left"],
)
def test_which_kernels_are_reaped(connections, seconds_here, idle_minutes, capacity, stays):
    async def scenario():
        last_activity = datetime.now(UTC) - timedelta(minutes=idle_minutes)
        kernel = SimpleNamespace(
            connections=connections, last_activity=last_activity, is_alive=lambda: asyncio.sleep(0, True)
        )
        kernels = Kernels(visitor=kernel, warm=kernel)
        the_room = room.Room(kernels, capacity)
        the_room.note_visitor("visitor")
        the_room._last_attended["visitor"] -= seconds_here
        await the_room.sweep()
        return set(kernels)

    with ThreadPoolExecutor() as pool:  # Playwright may own this thread's event loop
        assert pool.submit(asyncio.run, scenario()).result() == {"warm", *["visitor"] * stays}


def test_a_classroom_server_prints_the_address_to_share(monkeypatch):
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["teacher.example"])
    own, words = addresses.announcement("0.0.0.0", 8866, "/", 40)
    assert own == "http://localhost:8866/"
    assert "Share this address: http://teacher.example:8866/" in words
    assert "Share" not in addresses.announcement("localhost", 8866, "/", 40)[1]
