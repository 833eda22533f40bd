"""Ten classes of thirty with a term's work behind them, while 100 of their pupils follow the plan of docs/classes.md.

python -m benchmarks.term

Each class has done twenty assignments, and each pupil has the 50 free games that are stored at most. Then four
teachers and their projectors watch four classes, whose pupils click about twice a second.
"""

import asyncio
import gc
import random
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import psutil
from tornado.httpclient import AsyncHTTPClient

from benchmarks.classroom import Pupil
from benchmarks.load import megabytes, percentile_95, wait_until_compiled
from hatred_nb.browser_storage import Storage
from hatred_nb.engine.rules import Rules
from hatred_nb.grading.gradebooks import Student
from hatred_nb.jobs import InThisThread
from hatred_nb.lessons.courses import CORE, OUR_LESSONS
from hatred_nb.lessons.courses.guesses import LESSON as GUESSES
from hatred_nb.lessons.marks import Marks
from hatred_nb.online.assignments import Assignment
from hatred_nb.online.classes import ClassRegistry, Classroom
from hatred_nb.online.store import Store
from hatred_nb.screens.context import Context
from hatred_nb.screens.site.stored_games import MAX_PUPIL_GAMES, StoredGames, summarise
from hatred_nb.session import Session
from tests.browser import harness
from tests.server.socket_client import SocketClient

CLASSES, CLASS_SIZE, ASSIGNMENTS, WORKING, ARRIVAL_SECONDS = 10, 30, 20, (30, 30, 30, 10), 10
HOMEWORK = [lesson for lesson in OUR_LESSONS.values() if lesson not in (*CORE.lessons, GUESSES)]


def play_out(classroom: Classroom, assignment: Assignment) -> Session:
    """Plays every pupil's game of the assignment, and returns the last."""
    for pupil in classroom.pupils.values():
        session = classroom.coursework.game_of(assignment, pupil).session
        game = session.game.copy()  # a game at no table is not stored at every move
        while not game.over:
            game.play(game.legal_moves[0])
        session.put(game, session.players)
        session.advance()
    classroom.coursework.tick()
    return session


def teach_a_term(classroom: Classroom) -> None:
    """Sets a deal or a round of pairs as every fourth assignment, and three lessons as each of the others."""
    coursework, quick = classroom.coursework, Rules.preset("quick")
    classroom.add_list([Student(f"Pupil {number}", "canvas", str(number)) for number in range(CLASS_SIZE)])
    for number in range(ASSIGNMENTS):
        if number % 8 == 3:
            last = play_out(classroom, coursework.set_deal("Deal", None, quick, "greedy"))
        elif number % 8 == 7:
            play_out(
                classroom,
                coursework.pair(coursework.set_pairs("Pairs", None, quick, "greedy"), absent_too=True),
            )
        else:
            coursework.set_lessons("Lessons", time.time() + 86400, HOMEWORK[3 * number : 3 * number + 3])
    text = last.game.to_text()
    for pupil in classroom.pupils.values():
        storage = Storage()
        for lesson in HOMEWORK[: 3 * ASSIGNMENTS]:
            for step in lesson.steps:
                Marks(storage).note_solved(step)
        for number in range(MAX_PUPIL_GAMES):
            StoredGames(Context(storage=storage)).store(f"g{number}", text, summarise(last, text))
        coursework.keep(pupil, storage.take_unsent(), storage)


async def teach(
    url: str, teacher_code: str, classroom: Classroom, size: int, waits: dict[str, list[float]]
) -> None:
    teacher = await SocketClient(records=False).open(f"{url}teacher?class={classroom.key}#key={teacher_code}")
    projector = await SocketClient(records=False).open(f"{url}projector/{classroom.record.projector}")
    members = list(classroom.pupils.values())[:size]
    pages = [SocketClient(records=False) for _ in members]
    pupils = [Pupil(page, int(member.key, 16), waits) for page, member in zip(pages, members, strict=True)]

    async def arrive(page: SocketClient, code: str) -> None:
        await asyncio.sleep(random.uniform(0, ARRIVAL_SECONDS))
        await page.open(f"{url}class/{classroom.record.link}#key={code}")

    async def send_to(kind: str, *lessons: str) -> None:
        await teacher.ask("show-form", name="assignment")
        fields = {"title": "", "due": None, "rules": "quick", "bot": "greedy", "now": True}
        assert await teacher.ask("set-assignment", kind=kind, lessons=lessons, **fields) == {}
        key = teacher.site["address"]["show"]
        for page in pages:
            await page.until(lambda _, page=page: page.site["address"]["assignment"] == key)

    await asyncio.gather(
        *(arrive(page, member.record.code) for page, member in zip(pages, members, strict=True))
    )
    await send_to("lessons", *(lesson.name for lesson in CORE.lessons))
    await asyncio.gather(*(pupil.take_the_course() for pupil in pupils))
    for kind in ("deal", "pairs"):
        await send_to(kind)
        await asyncio.gather(*(pupil.play_to_the_end() for pupil in pupils))
    await asyncio.gather(*(pupil.play_with_hints(most_moves=20) for pupil in pupils))
    await asyncio.gather(*(pupil.try_statistics() for pupil in pupils))
    assert projector.state["count"] == f"Done: {size} of {CLASS_SIZE}"


async def measure(server: harness.Server, registry: ClassRegistry) -> None:
    AsyncHTTPClient.configure(None, max_clients=sum(WORKING))
    waits, most, process = defaultdict[str, list[float]](list), 0.0, psutil.Process(server.process.pid)
    began, cpu_before = time.monotonic(), sum(process.cpu_times()[:2])
    classes = zip(registry.classes.values(), WORKING, strict=False)
    work = asyncio.gather(*(teach(server.url, registry.teacher_code(), *each, waits) for each in classes))
    while not work.done():
        await asyncio.wait([work], timeout=5)
        most = max(most, await asyncio.to_thread(megabytes, server))
    work.result()
    cpu = sum(process.cpu_times()[:2]) - cpu_before
    print(
        f"At most {most:.0f} MB. The server's own process used {cpu / (time.monotonic() - began):.0%} of a core,"
    )
    print(f"or {1000 * cpu / sum(map(len, waits.values())):.1f} ms for each click.")
    moves = [wait for kind, times in waits.items() if kind.endswith("move") for wait in times]
    for kind, times in {"every move": moves, **waits}.items():
        figures = (1000 * each for each in (statistics.median(times), percentile_95(times), max(times)))
        print(
            "{}: median {:.0f} ms, 95th percentile {:.0f} ms, longest {:.0f} ms, of {}".format(
                kind, *figures, len(times)
            )
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with closing(Store(Path(folder))) as store:
            registry = ClassRegistry(store, InThisThread(), tuple)
            registry.teacher_code()
            for number in range(CLASSES):
                teach_a_term(registry.create(f"Class {number}"))
        print(f"The store takes {store.path.stat().st_size / 1e6:.0f} MB.", flush=True)
        gc.disable()  # a collection in this process would count as the server's delay
        with harness.site("--host", "127.0.0.1", "--data", folder) as server:
            wait_until_compiled(server)
            asyncio.run(measure(server, registry))


if __name__ == "__main__":
    main()
