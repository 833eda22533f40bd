"""Compiling with numba, and keeping the result on disk."""

import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from hatred_nb.fast.layout import OUTCOME, TABLE

F = TypeVar("F", bound=Callable[..., Any])

_lock = threading.Lock()
_INNER: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}


def compiled(function: F) -> F:
    """For a function that only compiled code calls."""
    return cast(F, numba.njit(function, forceinline=True, **_INNER))


def compiled_apart(function: F) -> F:
    """For one so large that a copy in each caller would only slow the compiler."""
    return cast(F, numba.njit(function, **_INNER))


class Kernel:
    """A compiled function that Python calls. It lets go of the interpreter's lock, so threads run it in parallel."""

    def __init__(self, function: Callable[..., None], *argument_types: Any) -> None:
        # numba misses an edit to a function that another file holds, so the cache's name covers all of them.
        function.__qualname__ += f"_{_sources_digest()}"
        self._function, self._types = function, argument_types
        self._ready: Any = None

    def load(self, on_compile: Callable[[], None] = lambda: None) -> None:
        """Read the machine code from the cache, or else call ``on_compile`` and make it."""
        with _lock:
            if self._ready is None:
                with event.install_listener("numba:compile", _FirstCompile(on_compile)):
                    self._ready = self._build()

    def _build(self) -> Any:
        jit: Any = partial(numba.njit, nogil=True, error_model="numpy")
        with suppress(Exception):
            return jit(self._types, cache=True)(self._function)
        with suppress(Exception):  # the cache may be damaged
            jit(cache=True)(self._function).recompile()  # which empties it
            return jit(self._types, cache=True)(self._function)
        # There is nowhere to write, or else the fault is ours and will come again.
        return jit(self._types)(self._function)

    def __call__(self, *arguments: Any) -> None:
        self.load()
        self._ready(*arguments)


def array_of(dtype: Any) -> Any:
    return numba.types.Array(numba.from_dtype(dtype), 1, "C")


class _FirstCompile(event.Listener):
    def __init__(self, tell: Callable[[], None]) -> None:
        self._untold = [tell]

    def on_start(self, event: object) -> None:
        if self._untold:
            self._untold.pop()()

    def on_end(self, event: object) -> None:
        pass


@cache
def _sources_digest() -> str:
    sources = b"".join(file.read_bytes() for file in sorted(Path(__file__).parents[1].rglob("*.py")))
    return hashlib.sha256(sources + repr((TABLE, OUTCOME)).encode()).hexdigest()[:12]
