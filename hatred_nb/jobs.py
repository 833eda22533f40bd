"""Slow work, such as a search, which a screen describes and its host runs."""

import logging
import time
from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, Generic, Literal, Protocol, TypeVar

from hatred_nb.i18n import HatredError, Phrase, msg, quoted
from hatred_nb.signals import Signal

T = TypeVar("T")
Notice = Callable[[], None]
Steps = Generator[float, None, T]  # yields the share of the work that is done

# A host that serves many pages gives each kind of job its own queue, so that a quick one never waits for a slow one.
Queue = Literal[
    "search",  # a hint or a bot's move
    "long",  # a review or a simulation, which takes seconds
    "lesson",  # judging a lesson, which needs no compiled code
    "local",  # its result is as slow to copy as to make, so it stays in the host's own process
]

log = logging.getLogger("hatred_nb")


def failure(error: Exception) -> Phrase:
    """An error in words. A fault of ours is logged too, since Voilà would swallow it."""
    if isinstance(error, HatredError):
        return error
    log.error("A request failed", exc_info=error)
    return msg("Something went wrong, but nothing is lost. {cause}", cause=quoted(repr(error), 200))


@dataclass(frozen=True)
class Job(Generic[T]):
    """``steps`` is given what to call if it must wait for the compiler. It can be pickled.

    Jobs with equal keys give equal results.
    """

    steps: Callable[[Notice], Steps[T]]
    key: Hashable
    queue: Queue = "search"

    @staticmethod
    def calling(function: Callable[[], T], key: Hashable, queue: Queue) -> "Job[T]":
        """A job of one step."""
        return Job(partial(_call, function), key, queue)


def _call(function: Callable[[], T], on_compile: Notice) -> Steps[T]:
    yield from ()
    return function()


class Task(Generic[T]):
    """A job on its way. The runner reports to it, and it tells its owner until it is cancelled."""

    def __init__(self, job: Job[T], on_done: Callable[[T], None], on_progress: Notice) -> None:
        self.job, self._on_done, self._on_progress = job, on_done, on_progress
        self.is_running, self.is_compiling = True, False
        self.progress = 0.0
        self.problem: Phrase | None = None
        self.ended = Signal()  # in any way, and after its owner has been told

    def _end(self, tell_owner: Notice) -> None:
        if self.is_running:
            self.is_running = False
            try:
                tell_owner()
            finally:
                self.ended.emit()

    def cancel(self) -> None:
        self._end(lambda: None)

    def compiling(self) -> None:
        if self.is_running:
            self.is_compiling = True
            self._on_progress()

    def advanced(self, progress: float) -> None:
        if self.is_running:
            self.progress, self.is_compiling = progress, False
            self._on_progress()

    def finished(self, result: T) -> None:
        self._end(lambda: self._on_done(result))

    def failed(self, problem: Phrase) -> None:
        if self.is_running:
            self.problem = problem
            self._end(self._on_progress)


class Runner(Protocol):
    def start(self, task: Task[Any]) -> None:
        """The task may finish before this returns, or at any time after."""

    @property
    def has_pending_work(self) -> bool:
        """Whether there is work that goes on only when ``work`` is called."""

    def work(self) -> None: ...


class InThisThread:
    """Runs a job at once. With ``seconds`` it stops after that long, so that its page can be answered."""

    def __init__(self, seconds: float = inf) -> None:
        self._seconds = seconds
        self._unfinished: list[tuple[Task[Any], Steps[Any]]] = []

    @property
    def has_pending_work(self) -> bool:
        return any(task.is_running for task, _ in self._unfinished)

    def start(self, task: Task[Any]) -> None:
        self._run(task, task.job.steps(task.compiling))

    def work(self) -> None:
        unfinished, self._unfinished = self._unfinished, []
        for task, steps in unfinished:
            if task.is_running:
                self._run(task, steps)

    def _run(self, task: Task[Any], steps: Steps[Any]) -> None:
        until = time.monotonic() + self._seconds
        try:
            progress = next(steps)
            while time.monotonic() < until:
                progress = next(steps)
        except StopIteration as stop:
            task.finished(stop.value)
        except Exception as error:
            task.failed(failure(error))
        except KeyboardInterrupt:
            task.failed(msg("The computer was interrupted while it was thinking."))
            raise
        else:
            self._unfinished.append((task, steps))
            task.advanced(progress)
