import asyncio
import os
import time
from functools import partial

import pytest

from hatred_nb.jobs import Job, Task
from hatred_nb.server.sockets import pool
from tests.helpers import run_async

pytestmark = pytest.mark.slow


def stamp(on_compile):
    on_compile()
    yield 0.0
    return os.getpid(), time.monotonic_ns()


def wait_for(file, on_compile):
    while not file.exists():
        yield 0.5
        time.sleep(0.01)


def die(on_compile):
    yield os._exit(1)


async def ended(*tasks):
    async with asyncio.timeout(60):
        while any(task.is_running for task in tasks):
            await asyncio.sleep(0.01)


def test_equal_jobs_are_done_once_elsewhere_and_a_short_one_does_not_wait_for_a_long_one(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(pool, "MOST_WAITING", 1)

    async def main():
        runner, results = pool.Pool(1), []

        def start(steps, key, is_long=False):
            runner.start(task := Task(Job(steps, key, is_long), results.append, lambda: None))
            return task

        slow, dropped, refused = (start(partial(wait_for, tmp_path / name), name, True) for name in "abc")
        dropped.cancel()
        await ended(start(stamp, "same"), start(stamp, "same"))
        start(stamp, "same")
        assert (len(results), len(set(results)), results[0][0] != os.getpid(), slow.is_running) == (
            3,
            1,
            True,
            True,
        )
        assert "too much to work out" in str(refused.problem)
        (tmp_path / "a").touch()
        await ended(slow, dead := start(die, "die"), start(stamp, "after", True))
        await ended(start(stamp, "again"))
        assert ("has stopped" in str(dead.problem), len(results)) == (True, 6)

    run_async(main())
