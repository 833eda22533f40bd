"""Machine code kept on disk, and made once however many processes ask for it at the same time."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import numba
from filelock import FileLock
from numba.core import event

from hatred_nb.fast.kernels.fingerprint import fingerprint
from hatred_nb.fast.loading import Notice

_LONGEST_WAIT = 300  # seconds; a process that has the lock for longer is taken to be suspended

_jit: Any = partial(numba.njit, nogil=True, error_model="numpy")


def machine_code(
    function: Callable[..., None], types: tuple[Any, ...], on_compile: Notice
) -> Callable[..., None]:
    """Read it from the cache. Failing that, call ``on_compile``, and make it or wait for whoever is making it."""
    function.__qualname__ = f"{function.__name__}_{fingerprint(function, types)}"  # numba names its files so
    with suppress(Exception), event.install_listener("numba:compile", _NoCompiling(function)):
        return _cached(function, types)
    on_compile()
    with _lock_for(function):
        with suppress(Exception):
            return _cached(function, types)
        with suppress(Exception):  # the cache may be damaged
            _jit(cache=True)(function).recompile()  # which empties it
            return _cached(function, types)
    # There is nowhere to write, or else the fault is ours and will come again.
    uncached: Callable[..., None] = _jit(types)(function)
    return uncached


def _cached(function: Callable[..., None], types: tuple[Any, ...]) -> Callable[..., None]:
    code: Callable[..., None] = _jit(types, cache=True)(function)
    return code


@contextmanager
def _lock_for(function: Callable[..., None]) -> Iterator[None]:
    """The system's own lock, which ends with its holder. Where none can be had, each process compiles for itself."""
    with ExitStack() as held:
        with suppress(OSError, RuntimeError):  # numba raises the second if it has no folder to write in
            folder = Path(_jit(cache=True)(function).stats.cache_path)
            file = folder / f"{function.__name__}.lock"
            held.enter_context(FileLock(file, timeout=_LONGEST_WAIT, fallback_to_soft=False))
        yield


class _NoCompiling(event.Listener):
    """Stops numba at the point where it has not found this function in the cache."""

    def __init__(self, function: Callable[..., None]) -> None:
        self._function = function

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func is self._function:
            raise LookupError("not in the cache")

    def on_end(self, ended: Any) -> None:
        pass
