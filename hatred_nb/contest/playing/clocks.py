"""Three numbers in a mapped file, by which a process says what it is at work on."""

import mmap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# CLOCK is one of the three below. BEAT goes up whenever a new thing begins. STATEMENT is -1 outside a file's.
CLOCK, BEAT, STATEMENT = range(3)
UNTIMED, MOVING, LOADING = range(3)
SIZE = 24


@contextmanager
def shared_clock(file: Path) -> Iterator[memoryview]:
    with (
        file.open("r+b") as opened,
        mmap.mmap(opened.fileno(), 0) as shared,
        memoryview(shared) as raw,
        raw.cast("q") as numbers,
    ):
        yield numbers
