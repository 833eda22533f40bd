"""Slow work, such as a search. A screen describes it as a ``Job``, and the host's ``Runner`` runs it."""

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
    "local",  # a job whose result is as slow to copy as to make, so it runs in the host's process
]

log = logging.getLogger("hatred_nb")


def failure(error: Exception) -> Phrase:
    """Returns the message to show for an error. An unexpected error is logged too, since Voilà would hide it."""
    if isinstance(error, HatredError):
        return error
    log.error("A request failed", exc_info=error)
    return msg("Something went wrong, but nothing is lost. {cause}", cause=quoted(repr(error), 200))


@dataclass(frozen=True)
class Job(Generic[T]):
    """A piece of slow work, as a generator function that yields its progress and returns its result.

    ``steps`` takes a callback, which it calls if it must wait for the compiler. It can be pickled, unless the
    queue is "local". Jobs with equal keys give equal results, so a runner may cache them.
    """

    steps: Callable[[Notice], Steps[T]]
    key: Hashable
    queue: Queue = "search"

    @staticmethod
    def calling(function: Callable[[], T], key: Hashable, queue: Queue) -> "Job[T]":
        """Returns a job that calls ``function`` once."""
        return Job(partial(_call, function), key, queue)


def _call(function: Callable[[], T], on_compile: Notice) -> Steps[T]:
    yield from ()
    return function()


class Task(Generic[T]):
    """One run of a job. The runner reports to it, and it passes that on to its callbacks unless it was cancelled."""

    def __init__(self, job: Job[T], on_done: Callable[[T], None], on_progress: Notice) -> None:
        self.job, self._on_done, self._on_progress = job, on_done, on_progress
        self.is_running, self.is_compiling = True, False
        self.progress = 0.0
        self.problem: Phrase | None = None
        self.ended = Signal()  # emitted when it finishes, fails or is cancelled, after its callbacks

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
    """Runs jobs. Each host has its own kind."""

    def start(self, task: Task[Any]) -> None:
        """Starts the task. It may finish before this returns, or at any time after."""

    @property
    def has_pending_work(self) -> bool:
        """Whether some job goes on only when ``work`` is called."""

    def work(self) -> None: ...


class InThisThread:
    """Runs a job in the calling thread. With ``seconds`` it pauses after that long, so that the page gets an answer."""

    def __init__(self, seconds: float = inf) -> None:
        self._seconds = seconds
        self._unfinished: list[tuple[Task[Any], Steps[Any]]] = []

    @property
    def has_pending_work(self) -> bool:
        return any(task.is_running for task, _ in self._unfinished)

    def start(self, task: Task[Any]) -> None:
        def on_compile() -> None:
            task.compiling()
            if not task.is_running:  # its owner has cancelled it rather than wait for the compiler
                raise HatredError(msg("The computer was interrupted while it was thinking."))

        self._run(task, task.job.steps(on_compile))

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
