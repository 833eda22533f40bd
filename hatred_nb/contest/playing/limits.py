"""How much time, memory and disk a bot may have, and how much a process is using."""

import os
import time
from contextlib import suppress
from numbers import Real
from pathlib import Path
from typing import NamedTuple

import psutil

from hatred_nb.arguments import as_int
from hatred_nb.engine.errors import whole_number
from hatred_nb.i18n import HatredError, Phrase, msg, quoted
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.usercode.folders import MB

_LOADING_ALLOWANCE = 6  # times the limit for a move, since a file may import large libraries
_BLOCK = 4096  # what even an empty file costs a disk
_CENSUS_SECONDS = 0.5


class Limits(NamedTuple):
    timeout: float = 5  # seconds
    memory: int = 1000  # MB
    output: int = 100  # MB

    def seconds(self, loading: bool) -> float:
        return self.timeout * (_LOADING_ALLOWANCE if loading else 1)

    def too_slow(self, loading: bool) -> Phrase:
        limit = self.seconds(loading)
        seconds = Numeral(limit, 0 if limit == round(limit) else 2)
        if loading:
            return msg("The bot did not load within {seconds} s.", seconds=seconds)
        return msg("The bot did not move within {seconds} s.", seconds=seconds)


def checked_limits(timeout: float, memory: int, output: int) -> Limits:
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not float(timeout) > 0:
        raise HatredError(
            msg("timeout must be a number of seconds above 0, not {value}.", value=quoted(repr(timeout)))
        )
    return Limits(
        float(timeout),
        whole_number("memory", as_int(memory), 100, 1_000_000),
        whole_number("output", as_int(output), 1, 1_000_000),
    )


class Usage:
    """Of a process and its descendants. ``ledger`` names the files that it writes outside ``work``."""

    def __init__(self, pid: int, work: Path, ledger: Path, size_before: int) -> None:
        self._process, self._work, self._ledger, self._before = psutil.Process(pid), work, ledger, size_before
        self.descendants: set[psutil.Process] = set()  # which stay here when their parent dies
        self._counted = 0.0
        self._now, self._worked = time.monotonic(), 0.0

    def count_descendants(self) -> None:
        self._counted = time.monotonic()
        with suppress(psutil.Error):
            self.descendants = {
                *self._process.children(recursive=True),
                *filter(psutil.Process.is_running, self.descendants),
            }

    def seconds_passed(self) -> float:
        """Since the last call. On Linux, time spent waiting for a busy processor is left out."""
        passed = -self._now + (now := time.monotonic())
        self._now = now
        with suppress(psutil.Error):
            worked, self._worked = self._worked, sum(self._process.cpu_times()[:2])
            if psutil.LINUX and self._process.status() == psutil.STATUS_RUNNING:
                return min(passed, self._worked - worked)
        return passed

    def excess(self, limits: Limits) -> Phrase | None:
        if time.monotonic() - self._counted > _CENSUS_SECONDS:
            self.count_descendants()
        if self._memory() > limits.memory * MB:
            return msg("The bot took more than {most} MB of memory.", most=Numeral(limits.memory))
        if self._written() >= limits.output * MB:
            return msg("The bot wrote more than {most} MB to files.", most=Numeral(limits.output))
        return None

    def _memory(self) -> int:
        total = 0
        for process in (self._process, *self.descendants):
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def _written(self) -> int:
        total = size_of(self._work) - self._before
        with suppress(OSError):
            for name in self._ledger.read_bytes().split(b"\0")[:-1]:
                with suppress(OSError):
                    total += os.stat(name).st_size  # noqa: PTH116
        return total


def size_of(folder: Path) -> int:
    total, waiting = 0, [str(folder)]
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                total += max(_BLOCK, os.lstat(entry.path).st_size)
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
    return total
