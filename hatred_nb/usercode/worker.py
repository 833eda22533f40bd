"""A child process that runs one call after another, and can be stopped at a limit or from another thread.

    with Worker(low_priority=True) as worker:
        worker.call(pow, 2, 10, seconds=5)

Lessons, bots and the server's jobs all run in one of these.
"""

import ctypes
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import FrameType
from typing import IO, Any, Self, TypeVar

import psutil

from hatred_nb.usercode import pickling, processes

Result = TypeVar("Result")

POLL_SECONDS = 0.05
_IDLE_POLL_SECONDS = 1
_GRACE_SECONDS = 2  # the time from the first interrupt until the process is killed
_RETURNED, _RAISED, _PROGRESS, _PAUSED = range(4)


class Stopped(Exception):
    """The call has no result, because its process ended."""


class TimedOut(Stopped):
    """The call passed its time limit."""


class Cancelled(Stopped):
    """``stop`` was called, or the call's ``check`` gave a reason, which is then the argument."""


class Crashed(Stopped):
    """The process ended by itself. The argument is its exit code."""


class Stopwatch:
    """Measures a process's running time. On Linux, time spent waiting for a busy processor is left out."""

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self._now, self._worked = time.monotonic(), 0.0

    def lap(self) -> float:
        """Returns the seconds since the last lap."""
        before, self._now = self._now, time.monotonic()
        with suppress(psutil.Error):
            worked, self._worked = self._worked, sum(self._process.cpu_times()[:2])
            if psutil.LINUX and self._process.status() == psutil.STATUS_RUNNING:
                return min(self._now - before, self._worked - worked)
        return self._now - before


class Worker:
    """Runs calls in a child process, which starts with the first call and again after it has ended.

    One thread calls at a time, and any thread may ``stop``.

    ``variables`` are added to the process's environment, and ``path`` is searched last for imports. What it prints
    goes to our standard error, unless it is ``quiet``. Calls and results are sent with ``pickling.dumps``. With
    ``interrupts``, a call that passes its time limit is first interrupted, so that it can end by itself: see
    ``interruptible``. Without ``restarts``, every call after the process has ended raises ``Stopped``.
    """

    def __init__(
        self,
        *,
        low_priority: bool = False,
        quiet: bool = False,
        interrupts: bool = False,
        restarts: bool = True,
        variables: Mapping[str, str] = {},
        path: Sequence[str] = (),
    ) -> None:
        self._flags = ["--low-priority"] * low_priority + ["--interrupts"] * interrupts
        self._quiet, self._variables, self._path = quiet, variables, path
        self._restarts = restarts
        self._child: _Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def pid(self) -> int | None:
        """The process's id, or None while there is no process."""
        return self._child.pid if self._child and not self._child.ended else None

    def call(
        self,
        function: Callable[..., Result],
        /,
        *arguments: object,
        seconds: float | None = None,
        on_progress: Callable[[Any], object] | None = None,
        check: Callable[[], object] | None = None,
    ) -> Result:
        """Runs ``function(*arguments)`` in the process, and returns or raises what it does, or else raises
        ``Stopped``.

        ``on_progress`` gets, in this thread, each value that the function gives to ``report``. ``check`` is called
        twenty times a second from another thread, and stops the call by returning anything true.
        """
        request = pickling.dumps((function, arguments))
        child = self._child if self._child and not (self._child.ended and self._restarts) else self._start()
        try:
            child.ask(request, seconds, check)
            while (answer := child.receive())[0] in (_PROGRESS, _PAUSED):
                if answer[0] == _PAUSED:
                    child.is_paused = answer[1]
                elif on_progress:
                    on_progress(answer[1])
        except BaseException:  # such as Ctrl-C: the process must not go on with a call that nobody waits for
            self.stop()
            raise
        finally:
            with child.checking:
                child.limit = child.check = None
                child.is_busy.clear()
        if answer[0] == _RAISED:
            raise answer[1]
        result: Result = answer[1]
        return result

    def check_while_idle(self, check: Callable[[], object]) -> None:
        """Sets a check that runs once a second between calls, and ends the present process by returning anything
        true.
        """
        if self._child:
            self._child.idle_check = check

    def restart_clock(self, seconds: float | None) -> None:
        """Gives the running call a new time limit, which counts from now."""
        if self._child:
            self._child.limit = None if seconds is None else _Limit(seconds)

    def stop(self) -> None:
        """Ends the process and those that it started. A running call raises ``Cancelled``."""
        if child := self._child:
            child.end(Cancelled())

    def _start(self) -> "_Child":
        self._child = child = _Child(self._flags, self._quiet, self._variables, self._path)
        try:
            child.wait_until_ready()  # starting Python does not count towards a time limit
        except BaseException:
            self.stop()
            raise
        return child


@dataclass
class _Limit:
    """The time left for a call. Each call has a new object, so the watching thread needs no lock."""

    seconds_left: float
    interrupts_sent: int = 0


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
            creationflags=getattr(
                subprocess, "CREATE_NEW_PROCESS_GROUP", 0
            ),  # so that Ctrl-C does not reach it
        )
        assert self.popen.stdin and self.popen.stdout
        self._requests, self._answers = self.popen.stdin, self.popen.stdout
        self.pid = self.popen.pid
        self._interrupts = "--interrupts" in flags
        self.limit: _Limit | None = None
        self.is_paused, self.is_busy = False, threading.Event()
        self.check: Callable[[], object] | None = None
        self.idle_check: Callable[[], object] | None = None
        self.checking = threading.Lock()  # so that a check never outlasts its call
        self.ended: Stopped | None = None
        self._ending = threading.Lock()

    def wait_until_ready(self) -> None:
        # On Windows, a virtual environment's python.exe only starts the real one.
        self.pid = self.receive()[1]
        threading.Thread(target=self._watch, daemon=True).start()

    def ask(self, request: bytes, seconds: float | None, check: Callable[[], object] | None) -> None:
        self.limit, self.check = None if seconds is None else _Limit(seconds), check
        self.is_busy.set()
        with suppress(OSError, ValueError):  # if the pipe is closed, ``receive`` reports it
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
        """Kills the process, and returns the reason for its end, which is the first that was given."""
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
            stopwatch, counted, last = Stopwatch(self.pid), None, None
            while not self.ended and self.popen.poll() is None:
                is_busy = self.is_busy.wait(_IDLE_POLL_SECONDS)
                time.sleep(POLL_SECONDS)
                with self.checking:
                    if (check := self.check if is_busy else self.idle_check) and (reason := check()):
                        self.end(Cancelled(reason))
                limit = self.limit
                # The stopwatch is read only for a limit that was active at the last poll too. Most calls end sooner.
                if limit and limit is last:
                    passed = stopwatch.lap()
                    if limit is counted and limit is self.limit and not self.is_paused:
                        self._count(limit, passed)
                    counted = limit
                last = limit
        self.end(Crashed(self.popen.poll()))

    def _count(self, limit: _Limit, seconds: float) -> None:
        limit.seconds_left -= seconds
        if limit.seconds_left < -_GRACE_SECONDS * self._interrupts:
            self.end(TimedOut())
        elif (
            limit.seconds_left < -limit.interrupts_sent / 2
        ):  # repeat the interrupt twice a second, since the running code may catch it
            limit.interrupts_sent += 1
            if sys.platform == "win32":
                ctypes.windll.kernel32.SetEvent(event := _interrupt_event(self.pid))
                ctypes.windll.kernel32.CloseHandle(event)
            else:
                psutil.Process(self.pid).send_signal(signal.SIGINT)


if sys.platform == "win32":

    def _interrupt_event(pid: int) -> int:
        """Opens the named event that interrupts this process, since Windows has no signals between processes."""
        return int(ctypes.windll.kernel32.CreateEventW(None, False, False, f"hatred-interrupt-{pid}"))

    def _relay_interrupts() -> None:
        event = _interrupt_event(os.getpid())
        while ctypes.windll.kernel32.WaitForSingleObject(event, -1) == 0:
            signal.raise_signal(signal.SIGINT)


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
    """Sends a value to the caller's ``on_progress``. Outside a worker this does nothing."""
    if _send:
        _send(_PROGRESS, value)


@contextmanager
def untimed() -> Iterator[None]:
    """Pauses the call's time limit within this block."""
    assert _send
    _send(_PAUSED, True)
    try:
        yield
    finally:
        _send(_PAUSED, False)


class Interrupted(KeyboardInterrupt):
    """The time limit has passed."""


class _Interruptible:
    """A block in which an interrupt raises ``Interrupted``. If the code catches it, it is raised again at the end."""

    _is_open = False
    _raised: Interrupted | None = None

    def __enter__(self) -> None:
        self._raised, self._is_open = None, True

    def __exit__(self, *_: object) -> None:
        self._is_open = False
        if self._raised:
            raise self._raised

    def on_signal(self, number: int, frame: FrameType | None) -> None:
        if self._is_open:
            error = Interrupted()
            self._raised = self._raised or error  # keep the first, whose traceback shows the slow code
            raise error


interruptible = _Interruptible()


def main() -> None:
    global _send
    processes.follow_parent()
    if "--low-priority" in sys.argv:
        with suppress(psutil.Error):
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15))
    if "--interrupts" in sys.argv:
        signal.signal(signal.SIGINT, interruptible.on_signal)
        if sys.platform == "win32":
            threading.Thread(target=_relay_interrupts, daemon=True).start()
    if sys.platform == "linux":
        _end_when_closed(int(sys.argv[-1].removeprefix("--lifeline=")))
    del sys.argv[1:]
    requests, answers, sending = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), threading.Lock()
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2 if sys.stderr else nothing, 1)

    def send(kind: int, value: object) -> None:
        data = pickling.dumps((kind, value))
        with sending:
            _write(answers, data)

    _send = send
    with suppress(EOFError, OSError):
        send(_RETURNED, os.getpid())
        while True:
            request = _read(requests)
            try:
                function, arguments = pickle.loads(request)
                send(_RETURNED, function(*arguments))
            except Exception as error:
                send(_RAISED, _sendable(error))
    processes.kill_family(os.getpid())  # the parent has gone


def _end_when_closed(lifeline: int) -> None:
    """Makes Linux end this process with SIGIO when the parent's end of the pipe closes.

    ``follow_parent`` is not enough, since a long operation in C keeps its thread from running.
    """
    if sys.platform == "linux":
        import fcntl

        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())  # a negative id signals the whole process group
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _sendable(error: Exception) -> Exception:
    """Returns the error with its traceback as a note, or a RuntimeError in its place if it cannot be pickled."""
    text = "".join(traceback.format_exception(error))
    try:
        pickle.loads(pickling.dumps(error))
    except Exception:
        error = RuntimeError(f"{type(error).__name__}: {error}")
    error.add_note(f"In the worker process:\n{text}")
    return error
