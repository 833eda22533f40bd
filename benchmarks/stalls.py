"""How long other people's moves wait while one page does the heaviest things, under ``hatred play`` and Voilà.

python -m benchmarks.stalls

The others are a game against greedy and a lesson that is a whole game, each with a random move every 50 ms.
"""

import asyncio
import base64
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import hatred_nb as hn
from benchmarks.load import KernelVisitor, wait_until_compiled
from hatred_nb.lessons.puzzles import PUZZLES
from hatred_nb.server.page_socket import MAX_MOVES
from tests.browser import harness
from tests.server.socket_client import SocketClient

Open = Callable[..., Awaitable[SocketClient]]
SECONDS = 15
_SLOW_GOAL = """
import hatred_nb as hn

def goal(view):
    sum(range(3_000_000))
    return view.centre_ranks[0] == 9

position = hn.position(hand="3H 4H 5H 6H 7H 8H 9H AS AD 2S 2D 3S", centre="2")
hn.Lesson("Slow", [hn.Step(say="Go", position=position, goal=goal, solution=[f"{n} to 1" for n in range(3, 10)])])
"""


def largest_game() -> str:
    """Nobody plays from a pile, so the game goes on."""
    rules = hn.Rules.preset(
        "classic", decks=16, pile_size=100, hand_size=13, centre_piles=12, any_start=True, any_higher=True
    )
    game = hn.Game(rules, deal=1)
    for _ in range(MAX_MOVES - 20):
        game.play(next(move for move in game.legal_moves if move.source != "pile"))
    return game.to_text()


async def move_at_random(page: SocketClient, rng: random.Random) -> None:
    targets = rng.choice(list(page.state["offers"].values()))["targets"]
    await page.ask("move", move=rng.choice(list(targets.values()))[0]["move"])


async def play_on(page: SocketClient, waits: list[float], done: asyncio.Event) -> None:
    rng = random.Random()
    while not done.is_set():
        await asyncio.sleep(0.05)
        started = time.perf_counter()
        if page.state["offers"]:
            await move_at_random(page, rng)
            waits.append(time.perf_counter() - started)
        else:
            await page.ask("lesson" if page.state["kind"] == "lesson" else "again", value="first-game")


async def nothing(_: Open, text: str) -> None:
    await asyncio.sleep(1)


async def largest_upload(open_page: Open, text: str) -> None:
    """It is uploaded, moved in and downloaded, and then the page is reloaded."""
    page = await open_page("")
    assert await page.ask("upload", data=base64.b64encode(text.encode()).decode()) == {}
    await page.until(lambda state: state.get("offers"))
    await move_at_random(page, random.Random())
    await page.ask("download")
    page.socket.close()
    again = await open_page("", page.stored)
    assert again.state["kind"] == "table"
    again.socket.close()


async def _try_lessons(open_page: Open, *names: str) -> None:
    page, rng = await open_page(""), random.Random()
    for name in names:
        await page.ask("lesson", value=name)
        await page.until(lambda state: state["offers"])
        for _ in range(6):
            if page.state["offers"]:
                await move_at_random(page, rng)
                await page.ask("help")
    page.socket.close()


async def our_heaviest_lessons(open_page: Open, text: str) -> None:
    hard = [puzzle.name for puzzle in PUZZLES if puzzle.grade == "hard"]
    await _try_lessons(open_page, "first-game", *random.sample(hard, 3))


async def a_teachers_slow_goal(open_page: Open, text: str) -> None:
    await _try_lessons(open_page, "slow")


async def measure(
    url: str, kind: type[SocketClient], heavy: Callable[[Open, str], Awaitable[None]], text: str
) -> str:
    async def open_page(query: str, stored: dict[str, object] | None = None) -> SocketClient:
        page = kind(records=False)
        page.stored = dict(stored or {})
        return await page.open(f"{url}?{query}")

    others, waits = [await open_page(query) for query in ("deal=7", "lesson=first-game")], list[float]()
    done = asyncio.Event()
    await others[1].until(lambda state: state["offers"])
    playing, until = (
        asyncio.gather(*(play_on(page, waits, done) for page in others)),
        time.monotonic() + SECONDS,
    )
    while time.monotonic() < until:
        await heavy(open_page, text)
    done.set()
    await playing
    return f"median {statistics.median(waits):.3f} s, longest {max(waits):.3f} s, of {len(waits)}"


def main() -> None:
    text = largest_game()
    with tempfile.TemporaryDirectory() as folder:
        (lessons := Path(folder, "slow.py")).write_text(_SLOW_GOAL)
        with harness.site("--lessons", lessons) as server, harness.voila_site() as voila:
            wait_until_compiled(server)
            for heavy in (nothing, largest_upload, our_heaviest_lessons, a_teachers_slow_goal):
                print(heavy.__name__.replace("_", " "))
                print(
                    "  hatred play:", asyncio.run(measure(server.url, SocketClient, heavy, text)), flush=True
                )
                if heavy is not a_teachers_slow_goal:  # Voilà serves no lessons file
                    print(
                        "  hatred voila:",
                        asyncio.run(measure(voila.url, KernelVisitor, heavy, text)),
                        flush=True,
                    )


if __name__ == "__main__":
    main()
