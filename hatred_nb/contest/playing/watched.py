"""A player's process, from the outside: asking it things, and stopping it when it passes a limit.

It is no sandbox. The limits are for accidents, and a bot that means harm can get round them.
"""

import os
import pickle
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from hatred_nb.contest.entrants import Entrant
from hatred_nb.contest.loading.recipes import Frames
from hatred_nb.contest.playing.clocks import BEAT, CLOCK, LOADING, SIZE, STATEMENT, UNTIMED, shared_clock
from hatred_nb.contest.playing.limits import Limits, Usage, size_of
from hatred_nb.contest.playing.player import Order
from hatred_nb.i18n import HatredError, Phrase, msg, quoted
from hatred_nb.usercode import processes
from hatred_nb.usercode.folders import MB

_POLL = 0.05
_DEPTH = "HATRED_PLAYER"  # how many players deep a process is
_FRAME = re.compile(r'File "(.*)", line (\d+) in ')


class Ground(NamedTuple):
    """What all the processes of one contest have in common."""

    scratch: Path
    limits: Limits
    stop: threading.Event


class Stopped(Exception):
    """The process has ended, or has been ended."""

    def __init__(self, reason: Phrase, frames: Frames, statement: int) -> None:
        self.reason, self.frames, self.statement = reason, frames, statement


class Abandoned(Exception):
    """The contest has been interrupted."""


@contextmanager
def ground_for(limits: Limits) -> Iterator[Ground]:
    if os.environ.get(_DEPTH) == "2":  # a file that checks itself would do so without end
        raise HatredError(msg("A bot's file cannot check or enter files while it is being loaded."))
    with tempfile.TemporaryDirectory(prefix="hatred-", ignore_cleanup_errors=True) as scratch:
        ground = Ground(Path(scratch).resolve(), limits, threading.Event())
        try:
            yield ground
        finally:
            ground.stop.set()


@contextmanager
def watched(entrants: Sequence[Entrant], ground: Ground) -> Iterator["Watched"]:
    """A new process, with a new copy of the entrants' files. Neither outlasts the block."""
    if ground.stop.is_set():
        raise Abandoned
    folder = Path(tempfile.mkdtemp(dir=ground.scratch))
    try:
        (folder / "work" / "tmp").mkdir(parents=True)
        (folder / "clock").write_bytes(bytes(SIZE))
        orders = [entrant.order(folder / "work" / str(number)) for number, entrant in enumerate(entrants)]
        with shared_clock(folder / "clock") as clock:
            process = Watched(folder, orders, clock, ground)
            try:
                process.wait_until_ready()
                yield process
            finally:
                process.close()
    finally:
        shutil.rmtree(folder, ignore_errors=True)


class Watched:
    def __init__(self, folder: Path, orders: list[Order], clock: memoryview, ground: Ground) -> None:
        self.orders = orders
        self._folder, self._clock, self._ground = folder, clock, ground
        size = size_of(folder / "work")
        self._child = _started(folder, ground.limits.output * MB + size)
        self._usage = Usage(self._child.pid, folder / "work", folder / "ledger", size)
        self._verdict: Phrase | None = None
        self._closing = threading.Event()
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._watchdog.start()

    def wait_until_ready(self) -> None:
        try:
            self._answer()
        except Stopped as stopped:
            cause = quoted(self._dump()[-300:], 300) or stopped.reason
            raise HatredError(msg("The process for a match failed. {cause}", cause=cause)) from None

    def ask(self, clock: int, method: str, *arguments: object) -> Any:
        """Call a method of the ``Player``, under one of the clocks. Raises Stopped if it gives no answer."""
        assert self._child.stdin
        self._clock[BEAT] += 1
        self._clock[STATEMENT], self._clock[CLOCK] = -1, clock
        with suppress(OSError):  # then the answer will be missing too
            self._child.stdin.write(pickle.dumps((method, arguments)))
            self._child.stdin.flush()
        return self._answer()

    def check(self) -> None:
        """Look at the limits now, since quick work can begin and end between two of the watchdog's looks."""
        if excess := self._usage.excess(self._ground.limits):
            self._verdict = excess
            raise self._stopped()

    def _answer(self) -> Any:
        assert self._child.stdout
        try:
            answer = pickle.load(self._child.stdout)
        except Exception:
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(1)
            raise self._stopped() from None
        self._clock[CLOCK] = UNTIMED
        return answer

    def _stopped(self) -> Exception:
        self.close()
        if self._ground.stop.is_set():
            return Abandoned()
        reason = self._verdict or msg("The bot ended its process (code {code}).", code=self._child.returncode)
        main_thread = self._dump().rpartition("(most recent call first)")[2]
        frames = [(_unescaped(name), int(line)) for name, line in _FRAME.findall(main_thread)]
        return Stopped(reason, frames[::-1], self._clock[STATEMENT])

    def _dump(self) -> str:
        with suppress(OSError):
            return (self._folder / "dump").read_text(errors="replace")
        return ""

    def close(self) -> None:
        self._closing.set()
        self._watchdog.join()
        for pipe in filter(None, (self._child.stdin, self._child.stdout)):
            with suppress(OSError):
                pipe.close()

    def _watch(self) -> None:
        limits, clock = self._ground.limits, self._clock
        beat, spent = 0, 0.0
        try:
            while (
                not self._closing.wait(_POLL)
                and not self._ground.stop.is_set()
                and self._child.poll() is None
            ):
                passed, timing, now = self._usage.seconds_passed(), clock[CLOCK], clock[BEAT]
                beat, spent = now, spent + passed if timing and now == beat else 0.0
                is_late = spent > limits.seconds(timing == LOADING)
                if verdict := self._usage.excess(limits) or (is_late and limits.too_slow(timing == LOADING)):
                    self._verdict = verdict
                    self._ask_where_it_is()
                    return
        finally:
            if self._child.poll() is None:
                processes.kill_family(self._child.pid)
            else:
                processes.kill_group(self._child.pid)
            processes.kill_all(self._usage.descendants)
            self._child.wait()

    def _ask_where_it_is(self) -> None:
        if sys.platform != "win32":
            self._child.send_signal(signal.SIGUSR1)
            for _ in range(40):
                time.sleep(0.005)
                if "in main\n" in self._dump():
                    return


def _started(folder: Path, largest_file: int) -> "subprocess.Popen[bytes]":
    # A fixed hash seed keeps a bot that walks a set playing the same way each time.
    variables = {
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",
        _DEPTH: "2" if _DEPTH in os.environ else "1",
    }
    variables["OPENBLAS_NUM_THREADS"] = os.environ.get("OPENBLAS_NUM_THREADS", "1")
    variables |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder / "work" / "tmp"))
    with (folder / "dump").open("wb") as dump:
        return processes.start(
            "hatred_nb.contest.playing.player",
            *(str(folder), str(largest_file)),
            variables=variables,
            path=[str(each) for each in sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=dump,
            start_new_session=True,
        )


def _unescaped(name: str) -> str:
    """faulthandler writes only ASCII."""
    return re.sub(
        r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})", lambda found: chr(int(found[1][1:], 16)), name
    )
