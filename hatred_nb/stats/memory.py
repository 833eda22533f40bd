"""How much memory a table may take."""

from contextlib import suppress
from pathlib import Path

# A container, such as Binder's, may be allowed far less than its machine has.
_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def free_memory() -> int:
    """In bytes."""
    import psutil

    free: int = psutil.virtual_memory().available
    for limit in _LIMITS:
        with suppress(OSError, ValueError):  # there is no such file, or it says "max"
            free = min(free, int(limit.read_text()) - psutil.Process().memory_info().rss)
    return max(0, free)


def room_for_a_table() -> int:
    """Half of what is free, since nearly any work with a table makes a copy of it."""
    return free_memory() // 2
