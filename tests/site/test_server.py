"""What a visitor to our own server, on loopback, can and cannot reach."""

import asyncio
import json
import re
import time
import urllib.error
import urllib.request
import uuid
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar

import pytest
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1, serialize_msg_to_ws_v1
from tornado.websocket import websocket_connect

from tests.browser import harness


@pytest.fixture(scope="module")
def server():
    with harness.site("--max-visitors", "3") as running:
        yield running


def get(url, cookies=None):
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(cookies))
    try:
        with browser.open(url, timeout=60) as response:
            return response.status, response.read().decode(errors="replace")
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


def visit(server, query="", cookies=None):
    status, page = get(server.url + query, cookies)
    return re.search(r'"kernelId": "([\w-]+)"', page)[1] if status == 200 else page


@pytest.fixture(scope="module")
def kernel_id(server):
    return visit(server)


async def answers_to(server, kernel_id, protocol, requests):
    """The types of the replies, up to that of the last request, which must be one that is allowed."""
    url = f"{server.url.replace('http', 'ws')}api/kernels/{kernel_id}/channels"
    socket = await websocket_connect(url, subprotocols=protocol and [protocol])
    for kind, content in requests:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "test", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        if protocol:
            parts = [json.dumps(part).encode() for part in message.values()]
            await socket.write_message(serialize_msg_to_ws_v1(parts, "shell"), binary=True)
        else:
            await socket.write_message(json.dumps(message | {"channel": "shell"}))
    kinds = []
    while "comm_info_reply" not in kinds:
        raw = await asyncio.wait_for(socket.read_message(), 30)
        header = json.loads(deserialize_msg_from_ws_v1(raw)[1][0]) if protocol else json.loads(raw)["header"]
        kinds.append(header["msg_type"])
    socket.close()
    return {kind for kind in kinds if kind.endswith("_reply")} - {"kernel_info_reply"}


@pytest.mark.parametrize("protocol", [None, "v1.kernel.websocket.jupyter.org"])
def test_a_visitor_cannot_run_code(server, kernel_id, tmp_path, protocol):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    requests = [
        ("execute_request", {"code": code, "silent": False}),
        ("complete_request", {"code": "ha", "cursor_pos": 2}),
        ("comm_info_request", {}),
    ]
    with ThreadPoolExecutor() as pool:  # Playwright may own this thread's event loop
        replies = pool.submit(asyncio.run, answers_to(server, kernel_id, protocol, requests)).result()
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
    deadline = time.monotonic() + 30
    cookies = CookieJar()
    while "The room is full" in visit(server, cookies=cookies):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    assert "The room is full" not in visit(server, cookies=cookies)  # a reload keeps its seat
    assert "The room is full" in visit(server)
