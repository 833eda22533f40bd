"""The server's addresses and limits, in this process."""

import asyncio
import gzip
import mimetypes
import shutil
import subprocess
import sys
import threading
from contextlib import asynccontextmanager, closing

import pytest
from tornado.httpclient import AsyncHTTPClient
from tornado.httpserver import HTTPServer

from hatred_nb.jobs import InThisThread
from hatred_nb.online import store
from hatred_nb.server import connections, page_socket
from hatred_nb.server.handlers import application
from hatred_nb.server.links import ServerLinks
from hatred_nb.server.router import Router
from tests.helpers import run_async
from tests.online.in_process import InProcessServer
from tests.server.socket_client import SocketClient

ROOMY = connections.ConnectionLimits(connections=100, pages=50, front_pages=50)


@asynccontextmanager
async def serving(folder, limits=ROOMY):
    """Gives the server's origin. Its base is /cards/."""
    [listener] = connections.listen("127.0.0.1", 0)
    links = ServerLinks("127.0.0.1", listener.getsockname()[1], "/cards/")
    with listener, closing(Router(folder, links, None, InThisThread())) as router:
        server = HTTPServer(application(router, limits))
        accepting = asyncio.create_task(connections.accept([listener], server, limits.connections))
        yield f"http://127.0.0.1:{links.port}"
        accepting.cancel()
        await asyncio.wait([accepting])


def fetch(url, **options):
    return AsyncHTTPClient().fetch(url, raise_error=False, follow_redirects=False, **options)


def test_each_address_gives_a_page_or_leads_to_one_or_is_not_found(tmp_path):
    expected = {
        **dict.fromkeys(["/cards/", "/cards/?deal=7", "/cards/class/abc", "/cards/teacher/"], 200),
        "/cards?deal=7": "/cards/?deal=7",
        "/cards/?opponent=friend&rules=quick": "/cards/table/new?opponent=friend&rules=quick",
        **dict.fromkeys(["/cards/)", "/cards.", "/cards/%20"], "/cards/"),
        **{f"/cards/class/abc{tail}": "/cards/class/abc" for tail in (".", ").", "%20", "%C2%BB,")},
        **dict.fromkeys(["/", "//example.org.", "/cards/built/../__init__.py", "/cards/api/kernels"], 404),
    }

    async def main():
        async with serving(tmp_path) as origin:
            answers = {path: await fetch(origin + path) for path in expected}
        return {path: answer.headers.get("Location", answer.code) for path, answer in answers.items()}

    assert run_async(main()) == expected
    assert list(tmp_path.iterdir()) == []


def test_a_script_has_its_type_whatever_the_system_says_and_the_page_allows_no_eval(tmp_path, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")

    async def main():
        async with serving(tmp_path) as origin:
            options = {"decompress_response": False, "headers": {"Accept-Encoding": "gzip"}}
            return await fetch(f"{origin}/cards/"), await fetch(f"{origin}/cards/built/socket.js", **options)

    page, client = run_async(main())
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self'; style-src")
    assert client.headers["Content-Type"].startswith("text/javascript")
    assert b"WebSocket" in gzip.decompress(client.body)


def test_past_a_limit_a_page_is_told_to_try_later_but_a_reconnect_takes_its_own_place(tmp_path):
    async def main():
        async with serving(
            tmp_path, connections.ConnectionLimits(connections=6, pages=3, front_pages=2)
        ) as origin:

            async def connect(path, client=None):
                client = await (client or SocketClient()).open(f"{origin}/cards/{path}")
                return client, client.state.get("kind") or client.socket.close_code

            visits = [await connect(path) for path in ("", "", "", "table/new", "table/new")]
            assert [outcome for _, outcome in visits] == ["start", "start", 1013, "room", 1013]
            pages = await asyncio.gather(*(fetch(f"{origin}/cards/") for _ in range(10)))
            assert all("Все места заняты" in page.body.decode() for page in pages)
            (again := SocketClient()).id = visits[0][0].id
            assert (await connect("", again))[1] == "start"
            visits[1][0].socket.close()
            async with asyncio.timeout(10):
                while (await connect(""))[1] != "start":  # until the server has seen that socket close
                    await asyncio.sleep(0.01)

    run_async(main())


def test_on_a_full_server_a_newcomer_gets_the_place_of_an_idle_page(tmp_path, monkeypatch):
    async def main():
        async with serving(tmp_path, connections.ConnectionLimits(10, pages=5, front_pages=2)) as origin:
            url = f"{origin}/cards/"
            busy, idle = await SocketClient().open(url), await SocketClient().open(url)
            monkeypatch.setattr(page_socket, "IDLE_SECONDS", 0)
            await idle.ask("page", value="rules")
            (returning := SocketClient()).id += "&idle=1"
            await returning.open(url)
            newcomer = await SocketClient().open(url)
            assert await busy.ask("refresh") == {}
            return [page.socket.close_code for page in (busy, idle, returning, newcomer)]

    assert run_async(main()) == [None, 1013, 1013, None]


def test_whatever_was_shown_outlasts_a_power_cut_and_nobody_else_waits_for_the_disk(tmp_path, monkeypatch):
    """The disk keeps only what it held at the last sync."""
    data, disk, is_disk_free = tmp_path / "data", tmp_path / "disk", threading.Event()

    def sync(path):
        assert is_disk_free.wait(30)
        shutil.copytree(data, disk, dirs_exist_ok=True)

    monkeypatch.setattr(store, "sync_file", sync)
    is_disk_free.set()

    async def main():
        async with serving(data) as origin:
            ann = await SocketClient().open(
                f"{origin}/cards/table/new?opponent=friend&rules=quick&deal=7&starter=0"
            )
            await ann.ask("seat-bot", seat=1, value="greedy")
            for _ in range(3):
                is_disk_free.clear()
                before, answer = ann.state, ann.send("move", move=ann.first_move())
                assert (await SocketClient().open(f"{origin}/cards/?deal=7")).state["offers"]
                assert ann.state is before
                is_disk_free.set()
                await answer
                after_cut = InProcessServer(shutil.copytree(disk, tmp_path / str(ann.state["revision"])))
                page = after_cut.visit(ann.site["path"].removeprefix("/cards"), ann.stored)
                after_cut.router.close()
                assert page.scene == ann.state["frames"][-1]["scene"] != before["frames"][-1]["scene"]

    run_async(main())


@pytest.mark.slow
def test_the_server_imports_no_jupyter_and_no_numeric_library():
    code = "import sys, hatred_nb.cli, hatred_nb.server.play; print(*{name.split('.')[0] for name in sys.modules})"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = ("jupyter", "voila", "ipy", "IPython", "zmq", "numba", "numpy", "pandas", "matplotlib")
    assert ("tornado" in modules, [name for name in modules if name.startswith(heavy)]) == (True, [])
