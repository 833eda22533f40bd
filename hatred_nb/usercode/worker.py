"""A child process that runs one call after another, and can be stopped at a limit or from another thread.

    with Worker(low_priority=True) as worker:
        worker.call(pow, 2, 10, seconds=5)

Lessons, bots and the server's jobs all run in one of these.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import IO, Any, Self, TypeVar

import psutil

from hatred_nb.usercode import pickling, processes

Result = TypeVar("Result")

POLL_SECONDS = 0.05
_RETURNED, _RAISED, _PROGRESS = range(3)


class Stopped(Exception):
    """The call has no result, because its process ended. The next call starts a new process."""


class TimedOut(Stopped):
    """The call passed its time limit."""


class Cancelled(Stopped):
    """``stop`` was called, or the call's ``check`` gave a reason, which is then the argument."""


class Crashed(Stopped):
    """The process ended by itself. The argument is its exit code."""


class Stopwatch:
    """The time that a process has had. On Linux, time spent waiting for a busy processor is left out."""

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self._now, self._worked = time.monotonic(), 0.0

    def lap(self) -> float:
        """Seconds since the last lap."""
        before, self._now = self._now, time.monotonic()
        with suppress(psutil.Error):
            worked, self._worked = self._worked, sum(self._process.cpu_times()[:2])
            if psutil.LINUX and self._process.status() == psutil.STATUS_RUNNING:
                return min(self._now - before, self._worked - worked)
        return self._now - before


class Worker:
    """The process starts with the first call. One thread calls at a time, and any thread may ``stop``.

    ``variables`` are added to its environment, and ``path`` is searched last for imports. What it prints goes to our
    standard error, unless it is ``quiet``. Calls and results travel by ``pickling.dumps``; ``plain_pickle`` is
    quicker, for very many small calls that hold nobody's code.
    """

    def __init__(
        self,
        *,
        low_priority: bool = False,
        quiet: bool = False,
        plain_pickle: bool = False,
        variables: Mapping[str, str] = {},
        path: Sequence[str] = (),
    ) -> None:
        self._flags = ["--low-priority"] * low_priority + ["--plain-pickle"] * plain_pickle
        self._dumps: Callable[[object], bytes] = pickle.dumps if plain_pickle else pickling.dumps
        self._quiet, self._variables, self._path = quiet, variables, path
        self._child: _Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def pid(self) -> int | None:
        """None while there is no process."""
        return self._child.popen.pid if self._child and not self._child.ended else None

    def call(
        self,
        function: Callable[..., Result],
        /,
        *arguments: object,
        seconds: float | None = None,
        on_progress: Callable[[Any], object] | None = None,
        check: Callable[[], object] | None = None,
    ) -> Result:
        """Wait for ``function(*arguments)``, and return what it returns or raise what it raises, or else ``Stopped``.

        ``on_progress`` gets, in this thread, each value that the function gives to ``report``. ``check`` is called
        twenty times a second from another thread, and stops the call by returning anything true.
        """
        request = self._dumps((function, arguments))
        child = self._child if self._child and not self._child.ended else self._start()
        try:
            child.ask(request, seconds, check)
            while (answer := child.receive())[0] == _PROGRESS:
                if on_progress:
                    on_progress(answer[1])
        except BaseException:  # such as Ctrl-C: the process must not go on with a call that nobody waits for
            self.stop()
            raise
        finally:
            child.limit = child.check = None
        if answer[0] == _RAISED:
            raise answer[1]
        result: Result = answer[1]
        return result

    def restart_clock(self, seconds: float | None) -> None:
        """Give the running call a new time limit, which counts from now."""
        if self._child:
            self._child.limit = None if seconds is None else [seconds]

    def stop(self) -> None:
        """End the process and those that it started. A running call raises ``Cancelled``."""
        if child := self._child:
            child.end(Cancelled())

    def _start(self) -> "_Child":
        self._child = child = _Child(self._flags, self._quiet, self._variables, self._path)
        try:
            child.receive()  # starting Python does not count towards a time limit
        except BaseException:
            self.stop()
            raise
        return child


class _Child:
    """One process, with the thread that watches it."""

    def __init__(
        self, flags: list[str], quiet: bool, variables: Mapping[str, str], path: Sequence[str]
    ) -> None:
        self._lifeline = os.pipe() if sys.platform == "linux" else ()
        self.popen = processes.start(
            __name__,
            *flags,
            *(f"--lifeline={end}" for end in self._lifeline[:1]),
            pass_fds=self._lifeline[:1],
            variables=variables,
            path=path,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            start_new_session=True,
        )
        assert self.popen.stdin and self.popen.stdout
        self._requests, self._answers = self.popen.stdin, self.popen.stdout
        self.limit: list[float] | None = None  # seconds left; a new list for each call, so no lock is needed
        self.check: Callable[[], object] | None = None
        self.ended: Stopped | None = None
        self._ending = threading.Lock()
        threading.Thread(target=self._watch, daemon=True).start()

    def ask(self, request: bytes, seconds: float | None, check: Callable[[], object] | None) -> None:
        self.limit, self.check = None if seconds is None else [seconds], check
        with suppress(OSError, ValueError):  # then the answer is missing too
            _write(self._requests, request)

    def receive(self) -> tuple[int, Any]:
        try:
            data = _read(self._answers)
        except (EOFError, OSError, ValueError):
            with suppress(subprocess.TimeoutExpired):
                self.popen.wait(1)
            raise self.end(Crashed(self.popen.returncode)) from None
        answer: tuple[int, Any] = pickle.loads(data)
        return answer

    def end(self, reason: Stopped) -> Stopped:
        """The first reason counts."""
        with self._ending:
            if not self.ended:
                self.ended = reason
                processes.stop(self.popen)
                processes.kill_group(self.popen.pid)
                for pipe in (self._requests, self._answers):
                    with suppress(OSError):
                        pipe.close()
                for end in self._lifeline:
                    os.close(end)
            return self.ended

    def _watch(self) -> None:
        with suppress(psutil.Error):
            stopwatch, last = Stopwatch(self.popen.pid), None
            while not self.ended and self.popen.poll() is None:
                time.sleep(POLL_SECONDS)
                limit, check = self.limit, self.check
                if limit:
                    passed = stopwatch.lap()
                    limit[0] -= passed if limit is last else 0
                    if limit[0] < 0 and limit is self.limit:
                        self.end(TimedOut())
                last = limit
                if check and (reason := check()):
                    self.end(Cancelled(reason))
        self.end(Crashed(self.popen.poll()))


def _write(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(len(data).to_bytes(8) + data)
    pipe.flush()


def _read(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8))
    data = pipe.read(size)
    if not size or len(data) < size:
        raise EOFError
    return data


# The rest runs in the child process.

_send: Callable[[int, object], None] | None = None


def report(value: object) -> None:
    """Send a value to the caller's ``on_progress``. Outside a worker this does nothing."""
    if _send:
        _send(_PROGRESS, value)


def main() -> None:
    global _send
    processes.follow_parent()
    if "--low-priority" in sys.argv:
        with suppress(psutil.Error):
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
    dumps = pickle.dumps if "--plain-pickle" in sys.argv else pickling.dumps
    if sys.platform == "linux":
        _end_when_closed(int(sys.argv[-1].removeprefix("--lifeline=")))
    del sys.argv[1:]
    requests, answers, sending = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), threading.Lock()
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2 if sys.stderr else nothing, 1)

    def send(kind: int, value: object) -> None:
        data = dumps((kind, value))
        with sending:
            _write(answers, data)

    _send = send
    with suppress(EOFError, OSError):
        send(_RETURNED, None)
        while True:
            request = _read(requests)
            try:
                function, arguments = pickle.loads(request)
                send(_RETURNED, function(*arguments))
            except Exception as error:
                send(_RAISED, _sendable(error, dumps))
    processes.kill_family(os.getpid())  # the parent has gone


def _end_when_closed(lifeline: int) -> None:
    """``follow_parent`` is a thread, which one long operation in C keeps from running. SIGIO needs no thread."""
    if sys.platform == "linux":
        import fcntl

        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())  # the whole process group
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _sendable(error: Exception, dumps: Callable[[object], bytes]) -> Exception:
    """A traceback cannot be pickled, and neither can some errors."""
    text = "".join(traceback.format_exception(error))
    try:
        pickle.loads(dumps(error))
    except Exception:
        error = RuntimeError(f"{type(error).__name__}: {error}")
    error.add_note(f"In the worker process:\n{text}")
    return error
