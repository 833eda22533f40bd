"""Runs the screens' jobs away from the event loop, in a few worker processes. Equal jobs are done once."""

import asyncio
import os
import pickle
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

from cachetools import LRUCache

from hatred_nb.i18n import Phrase, msg
from hatred_nb.jobs import InThisThread, Job, Notice, Queue, Steps, Task, failure
from hatred_nb.usercode.worker import Stopped, TimedOut, Worker, report

MAX_WAITING = 500  # the most different jobs in each queue
LESSON_SECONDS = 10  # the time limit for judging, since a teacher's goal function may never return
_LESSON_WORKERS = 3
_LOCAL_THREADS = 4
_SLICE_SECONDS = 0.25  # after each slice a job reports its progress, and is dropped if nobody waits for it
# The cache's size, and the allowance for a key, which holds a view and its history.
_CACHED_BYTES, _KEY_BYTES = 20_000_000, 10_000


class Pool:
    """The server's ``Runner``. Create it on the event loop. ``workers`` is the number for searches, and for long jobs."""

    has_pending_work = False

    def __init__(self, workers: int | None = None) -> None:
        each = workers or max(1, min(4, (os.cpu_count() or 2) // 2))
        self._workers: dict[Queue, list[Worker]] = {
            "search": [Worker(low_priority=True) for _ in range(each)],
            "long": [Worker(low_priority=True) for _ in range(each)],
            "lesson": [Worker() for _ in range(_LESSON_WORKERS)],
        }
        # The worker that came back last is used first, so a quiet server never starts the others.
        self._idle = {queue: asyncio.LifoQueue[Worker]() for queue in self._workers}
        self._pipe_threads = ThreadPoolExecutor(2 * each + _LESSON_WORKERS)
        self._local_threads = ThreadPoolExecutor(_LOCAL_THREADS)
        self._tasks: dict[Hashable, list[Task[Any]]] = {}  # the tasks that wait for each job, by its key
        self._counts = Counter[Queue]()
        self._results = LRUCache[Hashable, bytes](_CACHED_BYTES, lambda result: len(result) + _KEY_BYTES)
        self._coroutines: set[asyncio.Task[None]] = set()
        for queue in ("search", "long"):
            for worker in self._workers[queue]:
                self._idle[queue].put_nowait(worker)
        self._spawn(self._start_lesson_workers(*self._workers["lesson"]))

    def work(self) -> None:
        """Does nothing, since jobs here run by themselves."""

    def close(self) -> None:
        for coroutine in self._coroutines:
            coroutine.cancel()
        for workers in self._workers.values():
            for worker in workers:
                worker.stop()

    def start(self, task: Task[Any]) -> None:
        job = task.job
        if job.queue == "local":
            self._spawn(self._run_in_thread(task))
        elif job.key in self._results:
            task.finished(pickle.loads(self._results[job.key]))
        elif job.key in self._tasks:
            self._tasks[job.key].append(task)
        elif self._counts[job.queue] >= MAX_WAITING:
            task.failed(msg("The server has too much to work out just now. Try again in a minute."))
        else:
            self._tasks[job.key] = [task]
            self._counts[job.queue] += 1
            self._spawn(self._run_in_worker(job))

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        coroutine = asyncio.create_task(work)
        self._coroutines.add(coroutine)
        coroutine.add_done_callback(self._coroutines.discard)

    async def _start_lesson_workers(self, *workers: Worker) -> None:
        """Starts the processes in advance, since every move in a lesson waits for one."""
        for worker in workers:
            with suppress(Stopped):
                await asyncio.wrap_future(self._pipe_threads.submit(worker.call, _import_lessons))
            self._idle["lesson"].put_nowait(worker)

    async def _run_in_thread(self, task: Task[Any]) -> None:
        """Runs a copy of the task in a thread, so that the task's own callbacks run on the event loop."""
        results: list[object] = []
        copy = Task(task.job, results.append, lambda: None)
        await asyncio.wrap_future(self._local_threads.submit(InThisThread().start, copy))
        if copy.problem:
            _notify([task], Task.failed, copy.problem)
        else:
            _notify([task], Task.finished, *results)

    async def _run_in_worker(self, job: Job[Any]) -> None:
        worker = await self._idle[job.queue].get()
        outcome = await self._outcome(job, worker)
        tasks = self._tasks.pop(job.key)
        self._counts[job.queue] -= 1
        if job.queue == "lesson" and worker.pid is None:
            self._spawn(self._start_lesson_workers(worker))
        else:
            self._idle[job.queue].put_nowait(worker)
        if isinstance(outcome, bytes):
            with suppress(ValueError):  # the result is larger than the cache
                self._results[job.key] = outcome
            _notify(tasks, lambda task: task.finished(pickle.loads(outcome)))
        elif outcome:
            _notify(tasks, Task.failed, outcome)

    async def _outcome(self, job: Job[Any], worker: Worker) -> bytes | Phrase | None:
        """Returns the pickled result, or an error message, or None if nobody waits for the job any more."""
        loop, tasks = asyncio.get_running_loop(), self._tasks[job.key]
        call = partial(
            worker.call,
            seconds=LESSON_SECONDS if job.queue == "lesson" else None,
            on_progress=lambda _: loop.call_soon_threadsafe(_notify, tasks, Task.compiling),
        )
        steps: Callable[[Notice], Steps[Any]] | None = job.steps
        try:
            while any(task.is_running for task in tasks):
                result = await asyncio.wrap_future(self._pipe_threads.submit(call, _run_slice, steps))
                if isinstance(result, bytes):
                    return result
                _notify(tasks, Task.advanced, result)
                steps = None
        except TimedOut:
            return msg(
                "This step’s goal takes too long to check after that move. Try another, and tell your teacher."
            )
        except Stopped:
            return msg("The process that was doing this has stopped. Try again.")
        except Exception as error:
            return failure(error)
        return None


def _notify(tasks: list[Task[Any]], news: Callable[..., None], *arguments: object) -> None:
    for task in list(tasks):
        try:
            news(task, *arguments)
        except Exception as error:  # an error in one page's callback must not stop the others'
            failure(error)


# The rest runs in a worker.

_current: list[Steps[Any]] = []


def _import_lessons() -> None:
    import_module("hatred_nb.lessons.attempts")


def _run_slice(new_job: Callable[[Notice], Steps[Any]] | None) -> bytes | float:
    """Runs ``new_job``, or the current job if None, for one time slice. Returns its pickled result, or else its progress."""
    if new_job:
        _current[:] = [new_job(lambda: report("compiling"))]
    until = time.monotonic() + _SLICE_SECONDS
    try:
        while True:
            progress = next(_current[0])
            if time.monotonic() > until:
                return progress
    except StopIteration as stop:
        return pickle.dumps(stop.value)
