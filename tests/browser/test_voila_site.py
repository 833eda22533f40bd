"""The site under stock Voilà, started in a clone as the README says."""

import asyncio
import json
import sys
import urllib.error
import urllib.request
import uuid
from pathlib import Path

import pytest
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1, serialize_msg_to_ws_v1
from playwright.sync_api import expect
from tornado.websocket import websocket_connect

from tests.browser import harness
from tests.browser.harness import PHONE, button, game_at, play_out, settle, step
from tests.helpers import has_ended, run_async, wait_until

ROOT = Path(__file__).parent.parent.parent
LOST_KERNEL = ("WebSocket", "404", "Kernel", "kernel")  # what Jupyter's own client logs then


@pytest.fixture(scope="module")
def server():
    with harness.voila_site(
        command=[sys.executable, "-m", "voila", "notebooks/app.ipynb"], cwd=ROOT
    ) as running:
        yield running


def get(url):
    try:
        with urllib.request.urlopen(url, timeout=60) as response:
            return response.status, response.read().decode(errors="replace")
    except urllib.error.HTTPError as error:
        return error.code, ""


def test_a_whole_game_on_a_phone_through_a_silent_and_a_killed_kernel(server, new_page):
    page = new_page(f"{server.url}?{harness.SHORT_GAME}&pace=0", device=PHONE, excuse=LOST_KERNEL)
    table, banner = page.locator(".hn-table"), page.locator(".hn-banner")
    settle(table)
    for name in ("Hint", "Undo", "Menu"):
        expect(button(table, name)).to_be_in_viewport(ratio=1)
    kernel = server.kernel_of(page)
    kernel.suspend()
    try:
        harness.click_next(table, tap=True)
        expect(banner).to_contain_text("not answering")
    finally:
        kernel.resume()
    expect(banner).to_be_empty(timeout=15_000)
    step(table, tap=True)
    before = game_at(table)
    kernel.kill()
    expect(banner).to_contain_text("your game is kept in this browser")
    button(page, "Reload").click()
    page.locator(".hn-banner:empty").wait_for(state="attached")
    settle(table)
    assert game_at(table) == before
    play_out(table, tap=True)
    assert game_at(table).over
    kernel = server.kernel_of(page)
    page.goto("about:blank")
    wait_until(lambda: has_ended(kernel), 20)


def test_hatred_voila_culls_the_kernel_of_a_page_that_vanished_and_not_that_of_an_open_one(
    new_page, tmp_path
):
    flags = "--MappingKernelManager.cull_idle_timeout=10", "--MappingKernelManager.cull_interval=1"
    assert json.loads((ROOT / "voila.json").read_text())["MappingKernelManager"]["cull_idle_timeout"] > 0
    with harness.voila_site(*flags, cwd=tmp_path) as server:
        page = new_page(f"{server.url}?deal=7&pace=0")
        settle(table := page.locator(".hn-table"))
        abandoned = server.child(kernel_id_in(get(server.url)[1]))
        wait_until(lambda: has_ended(abandoned), 40)
        step(table)
        assert get(f"{server.url}voila/files/app.ipynb")[0] in (403, 404)
        page.goto("about:blank")


def kernel_id_in(html):
    return html.partition('"kernelId": "')[2].partition('"')[0]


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


def test_a_visitor_cannot_run_code(server, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    requests = [
        ("execute_request", {"code": code, "silent": False}),
        ("complete_request", {"code": "ha", "cursor_pos": 2}),
        ("comm_info_request", {}),
    ]
    kernel_id = kernel_id_in(get(server.url)[1])
    for protocol in (None, "v1.kernel.websocket.jupyter.org"):
        replies = run_async(answers_to(server, kernel_id, protocol, requests))
        assert (replies, list(tmp_path.iterdir())) == ({"comm_info_reply"}, []), protocol


def test_a_visitor_cannot_read_files_or_find_other_kernels(server):
    paths = [
        "app.ipynb",
        "voila/files/app.ipynb",
        "voila/files/../README.md",
        "voila/render/03-play.ipynb",
        "voila/templates/hatred/static/../conf.json",
        "voila/static/../../hatred/conf.json",
        "voila/labextensions/../../../pyvenv.cfg",
        *(f"api/{name}" for name in ("contents", "kernels", "sessions", "terminals")),
    ]
    assert [path for path in paths if get(server.url + path)[0] < 400] == []
