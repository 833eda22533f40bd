"""The socket host in a real server."""

import asyncio
import json
import re
import subprocess
import sys

import psutil
import pytest
from tornado.httpclient import HTTPClientError

import hatred_nb as hn
from hatred_nb.engine.game import moments, start_of
from hatred_nb.screens.protocol import REQUESTS
from tests.browser import harness
from tests.helpers import run_async
from tests.server.socket_client import SocketClient

pytestmark = pytest.mark.slow

CARD = re.compile(r'"((?:[AJQK2-9]|10)[SHDC])"|\b((?:[AJQK2-9]|10)[♠♥♦♣])')


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def server(data):
    with harness.site("--class", "7B", "--data", data) as running:
        yield running
        assert "Traceback" not in running.log(), running.log()


def cards_in(messages):
    text = "".join(
        json.dumps(json.loads(each), ensure_ascii=False)
        for each in messages
        if not each.startswith('{"faces"')
    )
    return {(face or shown).translate(str.maketrans("♠♥♦♣", "SHDC")) for face, shown in CARD.findall(text)}


def seen_by(game, seat, moves):
    """Every card that has lain open to this seat after so many moves, by the positions and not by any view."""
    seen = {card for event in start_of(game).events for shown in event.shown for card in shown}
    for at in (moment.position for moment in moments(game)[: moves + 1]):
        sides = [side for own in at.sides for side in own]
        seen.update(
            *at.centre,
            *sides,
            at.set_aside,
            *(pile[:1] for pile in at.piles),
            () if seat is None else at.hands[seat],
        )
    return set(map(str, seen))


@pytest.mark.parametrize("rules", ["quick", "classic,decks=1,pile_size=6"])
def test_no_byte_sent_to_a_seat_or_an_onlooker_has_a_hidden_card_whatever_they_ask(server, rules):
    """With one deck a card's name says which it is."""
    harmless = sorted(
        REQUESTS.keys() - {"resign", "ask-take-back", "lang", "hello", "stored", "restore", "rename"}
    )

    async def main():
        ann = await SocketClient().open(f"{server.url}table/new?opponent=friend&rules={rules}")
        link = ann.state["invitation"]["link"]
        bob = await SocketClient().open(link)
        await bob.ask("join", value="Bob")
        pages, marks = {0: ann, 1: bob, None: await SocketClient().open(link)}, []
        for turn in range(3000):
            for page in pages.values():
                await page.ask("refresh")
            if ann.state["status"] == "over":
                break
            [mover] = [page for page in (ann, bob) if page.state["offers"]]
            move, scene = mover.first_move(), mover.state["frames"][-1]["scene"]
            for page in pages.values() if turn in (0, 9) else ():
                for name in harmless if page is not mover else ():
                    await page.ask(
                        name,
                        move=move,
                        value="all",
                        seat=0,
                        zone="hand:0:1",
                        revision=mover.state["revision"],
                    )
                    await page.ask(name, move=move, value=0, seat=1, zone="hand:1:1")
            assert mover.state["frames"][-1]["scene"] == scene
            marks.append({seat: len(page.received) for seat, page in pages.items()})
            await mover.ask("move", move=move)
            await asyncio.sleep(0.03)  # within the limit on messages
        return pages, marks, hn.Game.from_text((await bob.ask("download"))["download"]["text"])

    pages, marks, game = run_async(main())
    asked = [
        index
        for index, moment in enumerate(moments(game)[:-1])
        if list(map(str, moment.legal_moves)) != ["end"]
    ]
    assert len(asked) == len(marks) > 10
    for seat, page in pages.items():
        for moves, first, mark in zip(asked, [0, *(mark[seat] for mark in marks)], marks, strict=False):
            assert cards_in(page.received[first : mark[seat]]) <= seen_by(game, seat, moves)
        before_the_end = page.received[: marks[-1][seat]]
        assert len(cards_in(before_the_end)) > 10
        secrets = [
            secret
            for other in pages.values()
            if other is not page
            for key, secret in other.stored.items()
            if key.startswith("seat:")
        ]
        assert [each for each in (str(game.deal), *secrets) if each in "".join(before_the_end)] == []


def test_a_socket_from_another_site_is_refused(server):
    with pytest.raises(HTTPClientError, match="403"):
        run_async(SocketClient().open(f"{server.url}table/new", origin="http://elsewhere.example"))


def test_too_long_or_too_many_messages_are_refused_in_words_and_then_cut_off(server):
    async def main():
        page = await SocketClient().open(f"{server.url}table/new")
        assert "too much to send" in (await page.ask("join", value="x" * 150_000))["notice"]
        page.socket.write_message("[" * 50_000)
        assert (await page.ask("nonsense"))["fault"]
        answers = await asyncio.gather(*(page.send("work") for _ in range(3000)))
        assert (answers[0], answers[-1]) == ({}, None)
        assert any("Too fast" in answer.get("notice", "") for answer in answers if answer)

    run_async(main())


def test_a_pupil_gets_a_hint_an_experts_reply_and_statistics_from_the_pool(server):
    async def main():
        page = await SocketClient().open(
            re.search("Pupils: (.*)", server.log())[1] + "?rules=quick&deal=7&starter=1&opponent=expert"
        )
        await page.ask("join", value="Ann")
        await page.until(lambda state: state.get("offers"))
        await page.ask("hint")
        await page.until(lambda state: state["pointer"])
        await page.ask("page", value="statistics")
        await page.until(lambda state: state["pictures"])
        return page.state["pictures"]

    assert len(run_async(main())) == 3
    libraries = (
        " ".join(each.path for each in psutil.Process(server.process.pid).memory_maps())
        if sys.platform == "linux"
        else ""
    )
    assert [name for name in ("numba", "pandas", "matplotlib") if name in libraries] == []


def test_a_second_server_on_the_same_folder_stops_with_a_message(server, data):
    command = [
        sys.executable,
        "-m",
        "hatred_nb",
        "play",
        "--no-browser",
        "--port",
        str(harness.free_port()),
        "--data",
        data,
    ]
    done = subprocess.run(command, capture_output=True, text=True, timeout=90)
    assert (done.returncode, "Another server is using the same data folder" in done.stderr) == (1, True)
