import asyncio
import os
import time
from contextlib import closing
from functools import partial

import pytest

import hatred_nb as hn
from hatred_nb.jobs import Job, Task
from hatred_nb.server import pool
from tests.helpers import run_async
from tests.pages import Tab

pytestmark = pytest.mark.slow


def stamp(on_compile):
    on_compile()
    yield 0.0
    return os.getpid(), time.monotonic_ns()


def go_on_for_ever(on_compile):
    while True:
        yield 0.5
        time.sleep(0.01)


def die(on_compile):
    yield os._exit(1)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


def ended(*tasks):
    return until(lambda: not any(task.is_running for task in tasks))


def test_equal_jobs_are_done_once_a_short_one_passes_a_long_one_and_an_unwanted_one_stops(monkeypatch):
    monkeypatch.setattr(pool, "MAX_WAITING", 2)
    results = []

    async def main(runner):
        def start(steps, key, queue="search"):
            runner.start(task := Task(Job(steps, key, queue), results.append, lambda: None))
            return task

        endless, behind, refused = (
            start(go_on_for_ever, 1, "long"),
            *map(partial(start, stamp, queue="long"), "ab"),
        )
        await ended(start(stamp, "same"), start(stamp, "same"))
        start(stamp, "same")
        assert (len(results), len(set(results)), results[0][0] != os.getpid()) == (3, 1, True)
        assert "too much to work out" in str(refused.problem)
        await until(lambda: endless.progress)
        assert behind.is_running
        endless.cancel()
        await ended(behind, dead := start(die, "die"), start(stamp, "after"))
        assert ("has stopped" in str(dead.problem), len(results)) == (True, 5)

    async def with_pool():
        with closing(pool.Pool(1)) as runner:
            await main(runner)

    run_async(with_pool())


def test_a_goal_that_never_returns_costs_one_move_and_holds_up_no_other_page(monkeypatch):
    monkeypatch.setattr(pool, "LESSON_SECONDS", 3)

    def goal(view):
        while view.centre_ranks[1]:
            time.sleep(0.01)
        return view.centre_ranks[0] == 3

    step = hn.Step(say="Go", position=hn.position(hand="3H AS 9S", centre="2"), goal=goal, solution="3 to 1")
    lessons = [hn.Lesson("Mine", [step])]

    async def main():
        with closing(pool.Pool(1)) as runner:
            tabs = stuck, other = [Tab("lesson=mine", lessons=lessons, runner=runner) for _ in range(2)]
            await until(lambda: all(tab.state.get("offers") for tab in tabs))
            scene = stuck.scene
            stuck.move("A to 2")
            other.move("3 to 1")
            await until(lambda: other.state["coach"]["solved"])
            assert stuck.connection.waiting
            await until(lambda: not stuck.connection.waiting)
            assert ("takes too long" in stuck.received[-1]["answer"]["notice"], stuck.scene) == (True, scene)
            stuck.move("3 to 1")
            await until(lambda: stuck.state["coach"]["solved"])

    run_async(main())
