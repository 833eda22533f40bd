"""Searches, reviews and statistics, in a few processes of low priority. Equal jobs are done once."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

import psutil

from hatred_nb.i18n import msg
from hatred_nb.jobs import Job, Task, failure

MOST_WAITING = 500  # different jobs, in each lane
_REMEMBERED_BYTES = 20_000_000
_NEWS_SECONDS = 0.25
_STOPPED = msg("The process that was doing this has stopped. Try again.")


def _work(pipe: Connection) -> None:
    """A worker's life. It ends when the server does, however that ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent
    threading.Thread(target=lambda: (parent.join(), os._exit(0)), daemon=True).start()  # type: ignore[func-returns-value]
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
    with suppress(EOFError, OSError):
        while True:
            make_steps, told = pipe.recv(), time.monotonic()
            try:
                steps = make_steps(lambda: pipe.send(("compiling", None)))
                while True:
                    progress = next(steps)
                    if time.monotonic() - told > _NEWS_SECONDS:
                        pipe.send(("advanced", progress))
                        told = time.monotonic()
            except StopIteration as stop:
                pipe.send(("finished", pickle.dumps(stop.value)))
            except Exception as error:
                pipe.send(("failed", failure(error)))


class _Worker:
    """A process, and a thread that carries its pipe, so that the event loop never waits for it."""

    def __init__(self) -> None:
        self._pipe: Connection | None = None

    def run(self, job: Job[Any], tell: Callable[[str, Any], object]) -> None:
        try:
            pipe = self._pipe = self._pipe or self._start()
            pipe.send(job.steps)
            news = ""
            while news not in ("finished", "failed"):
                news, value = pipe.recv()
                tell(news, value)
        except (EOFError, OSError):
            self._pipe = None
            tell("failed", _STOPPED)
        except Exception as error:
            tell("failed", failure(error))

    def _start(self) -> Any:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs:
            context.Process(target=_work, args=[theirs], daemon=True).start()
        return ours


class _Lane:
    def __init__(self, workers: int) -> None:
        self.idle = [
            _Worker() for _ in range(workers)
        ]  # the last is used first, so the others may never start
        self.waiting: OrderedDict[Hashable, Job[Any]] = OrderedDict()


class Pool:
    """Long jobs have a lane of their own, so that no hint waits for a review."""

    needs_prompting = False

    def __init__(self, workers: int | None = None) -> None:
        each = workers or max(1, min(4, (os.cpu_count() or 2) // 2))
        self._lanes = {is_long: _Lane(each) for is_long in (False, True)}
        self._tasks: dict[Hashable, list[Task[Any]]] = {}  # all who wait for each job
        self._results: OrderedDict[Hashable, bytes] = OrderedDict()
        self._remembered = 0

    def work(self) -> None:
        """Nothing here waits to be prompted."""

    def start(self, task: Task[Any]) -> None:
        job, lane = task.job, self._lanes[task.job.is_long]
        if len(lane.waiting) >= MOST_WAITING:
            self._drop_unwanted(lane)
        if job.key in self._results:
            task.finished(pickle.loads(self._results[job.key]))
        elif job.key in self._tasks:
            self._tasks[job.key].append(task)
        elif len(lane.waiting) >= MOST_WAITING:
            task.failed(msg("The server has too much to work out just now. Try again in a minute."))
        else:
            self._tasks[job.key], lane.waiting[job.key] = [task], job
            self._go_on(lane)

    def _drop_unwanted(self, lane: _Lane) -> None:
        for key in [key for key in lane.waiting if not any(task.is_running for task in self._tasks[key])]:
            del lane.waiting[key], self._tasks[key]

    def _go_on(self, lane: _Lane) -> None:
        loop = asyncio.get_running_loop()
        if lane.idle:
            self._drop_unwanted(lane)
        while lane.idle and lane.waiting:
            key, job = lane.waiting.popitem(last=False)
            worker = lane.idle.pop()
            tell = partial(_tell, loop, partial(self._hear, lane, worker, key))
            threading.Thread(target=worker.run, args=[job, tell], daemon=True).start()

    def _hear(self, lane: _Lane, worker: _Worker, key: Hashable, news: str, value: Any) -> None:
        tasks = list(self._tasks[key])
        if news in ("finished", "failed"):
            del self._tasks[key]
            lane.idle.append(worker)
            if news == "finished":
                self._remember(key, value)
            self._go_on(lane)
        for task in tasks:
            try:
                _report(task, news, value)
            except Exception as error:  # one page's trouble must not keep the result from the others
                failure(error)

    def _remember(self, key: Hashable, result: bytes) -> None:
        self._results[key] = result
        self._remembered += _weight(result)
        while self._remembered > _REMEMBERED_BYTES:
            self._remembered -= _weight(self._results.popitem(last=False)[1])


def _weight(result: bytes) -> int:
    return len(result) + 10_000  # a key holds a view and its history


def _tell(loop: asyncio.AbstractEventLoop, hear: Callable[[str, Any], None], news: str, value: Any) -> None:
    with suppress(RuntimeError):  # the server has stopped
        loop.call_soon_threadsafe(hear, news, value)


def _report(task: Task[Any], news: str, value: Any) -> None:
    if news == "finished":
        task.finished(pickle.loads(value))
    elif news == "failed":
        task.failed(value)
    elif news == "advanced":
        task.advanced(value)
    else:
        task.compiling()
