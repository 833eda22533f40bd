"""What a visitor to our own server, on loopback, can and cannot reach."""

import asyncio
import json
import re
import socket
import urllib.error
import urllib.request
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.cookiejar import CookieJar

import psutil
import pytest
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1, serialize_msg_to_ws_v1
from tornado.websocket import websocket_connect

from tests.browser import harness
from tests.helpers import run_async
from tests.site.waiting import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server():
    with harness.site("--max-visitors", "3") as running:
        yield running


def get(url, cookies=None, agent="Mozilla/5.0"):
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(cookies))
    try:
        with browser.open(urllib.request.Request(url, headers={"User-Agent": agent}), timeout=60) as response:
            return response.status, response.read().decode(errors="replace")
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


def visit(server, query="", cookies=None):
    """The kernel's id, or else the refusal. Like a browser, this fetches what the page's own script does."""
    status, page = get(server.url + query, cookies)
    if status != 200:
        return page
    assert get(server.url + re.search(r'fetch\("/([^"]+)"', page)[1])[0] == 200
    return re.search(r'"kernelId": "([\w-]+)"', page)[1]


def kernels(server):
    def is_kernel(process):
        with suppress(psutil.Error):
            return "ipykernel_launcher" in process.cmdline()

    return list(filter(is_kernel, psutil.Process(server.process.pid).children()))


@pytest.fixture(scope="module")
def kernel_id(server):
    return visit(server)


async def answers_to(server, kernel_id, protocol, requests):
    """The types of the replies, up to that of the last request, which must be one that is allowed."""
    url = f"{server.url.replace('http', 'ws')}api/kernels/{kernel_id}/channels"
    channel = await websocket_connect(url, subprotocols=protocol and [protocol])
    for kind, content in requests:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "test", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        if protocol:
            parts = [json.dumps(part).encode() for part in message.values()]
            await channel.write_message(serialize_msg_to_ws_v1(parts, "shell"), binary=True)
        else:
            await channel.write_message(json.dumps(message | {"channel": "shell"}))
    kinds = []
    while "comm_info_reply" not in kinds:
        raw = await asyncio.wait_for(channel.read_message(), 30)
        header = json.loads(deserialize_msg_from_ws_v1(raw)[1][0]) if protocol else json.loads(raw)["header"]
        kinds.append(header["msg_type"])
    channel.close()
    return {kind for kind in kinds if kind.endswith("_reply")} - {"kernel_info_reply"}


@pytest.mark.parametrize("protocol", [None, "v1.kernel.websocket.jupyter.org"])
def test_a_visitor_cannot_run_code(server, kernel_id, tmp_path, protocol):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    requests = [
        ("execute_request", {"code": code, "silent": False}),
        ("complete_request", {"code": "ha", "cursor_pos": 2}),
        ("comm_info_request", {}),
    ]
    replies = run_async(answers_to(server, kernel_id, protocol, requests))
    assert (replies, list(tmp_path.iterdir())) == ({"comm_info_reply"}, [])


@pytest.mark.parametrize(
    "path",
    [
        "app.ipynb",
        "voila/files/app.ipynb",
        "voila/render/03-play.ipynb",
        "voila/templates/hatred/static/../conf.json",
        "voila/static/../../hatred/conf.json",
        "voila/labextensions/../../../pyvenv.cfg",
        "api/contents",
        "api/kernels",
        "api/sessions",
        "api/terminals",
        f"api/kernels/{uuid.UUID(int=1)}",
    ],
)
def test_a_visitor_cannot_read_files_or_find_other_kernels(server, path):
    assert get(server.url + path)[0] in (403, 404)


def test_past_the_limit_the_room_is_full_until_a_kernel_goes(server, kernel_id):
    with ThreadPoolExecutor() as pool:
        arrivals = list(
            pool.map(lambda query: visit(server, query), ["", "?theme=dark", "?template=lab", ""])
        )
    admitted = [arrival for arrival in arrivals if "The room is full" not in arrival]
    assert len({kernel_id, *admitted}) == len(admitted) + 1 == 3
    assert "Все места заняты" in visit(server)
    server.kernel(admitted[0]).kill()
    cookies = CookieJar()
    wait_until(lambda: "The room is full" not in visit(server, cookies=cookies))
    assert "The room is full" not in visit(server, cookies=cookies)  # a reload keeps its seat
    assert "The room is full" in visit(server)


@pytest.mark.parametrize(
    "agent",
    [
        "TelegramBot (like TwitterBot)",
        "WhatsApp/2.23.20.0 A",
        "Slackbot-LinkExpanding 1.0",
        "Mozilla/5.0 (compatible; Discordbot/2.0)",
        "Mozilla/5.0 (compatible; vkShare)",
        "Mozilla/5.0 (Macintosh) Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0",
    ],
)
def test_a_link_preview_gets_a_title_and_no_kernel(server, agent):
    status, page = get(server.url + "?deal=7&lang=ru", agent=agent)
    assert (status, "kernelId" in page) == (200, False)
    assert "<title>Hatred and Malice" in page
    assert 'href="?deal=7&amp;lang=ru"' in page


def test_robots_and_a_hundred_broken_off_reloads_keep_nobody_out():
    with harness.site("--host", "127.0.0.1", "--max-visitors", "4") as server:
        cookies = CookieJar()
        assert "kernelId" not in get(server.url, cookies, "A Bot Phone")[1]
        assert "kernelId" in get(server.url, cookies, "A Bot Phone")[1]  # a person, who followed the link
        cookie = "; ".join(f"{cookie.name}={cookie.value}" for cookie in cookies)
        seen = set()
        for _ in range(100):
            with socket.create_connection(("127.0.0.1", server.port)) as reload, suppress(TimeoutError):
                reload.sendall(f"GET / HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n".encode())
                reload.settimeout(0.02)
                reload.recv(1)
            now = kernels(server)
            assert len(now) <= 3  # two seats, and the warm kernel
            seen.update(now)
        assert len(seen) < 25
        assert [get(server.url)[0] for _ in range(4)] == [200] * 4  # robots that give no sign of it
        assert not any("The room is full" in visit(server) for _ in range(4))
        assert "The room is full" in visit(server)
        assert "Traceback" not in server.log()
