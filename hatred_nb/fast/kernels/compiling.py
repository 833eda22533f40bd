"""Decorators that compile functions with numba, and the disk cache of their machine code."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from inspect import signature, unwrap
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from filelock import FileLock
from numba.core import event

from hatred_nb.fast.loading import OnCompile

F = TypeVar("F", bound=Callable[..., Any])

_INNER: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}


def compiled(function: F) -> F:
    """Compiles a function that only compiled code calls, and inlines it into each caller."""
    return cast(F, numba.njit(function, forceinline=True, **_INNER))


def compiled_not_inlined(function: F) -> F:
    """Like ``compiled``, for a function so large that inlining it would only slow the compiler."""
    return cast(F, numba.njit(function, **_INNER))


class EntryPoint(NamedTuple):
    """A kernel's Python function and its argument types, not yet compiled."""

    function: Callable[..., None]
    argument_types: tuple[Any, ...]

    def load(self, on_compile: OnCompile) -> Callable[..., None]:
        return machine_code(self.function, self.argument_types, on_compile)


def entry_point(**argument_types: Any) -> Callable[[Callable[..., None]], EntryPoint]:
    """Declares a function that Python calls through a ``Kernel``. It releases the GIL, so threads run in parallel."""

    def declare(function: Callable[..., None]) -> EntryPoint:
        return EntryPoint(function, tuple(argument_types[name] for name in signature(function).parameters))

    return declare


def array_of(dtype: Any, dimensions: int = 1) -> Any:
    return numba.types.Array(numba.from_dtype(dtype), dimensions, "C")


INTEGER = numba.int64
BYTES, INTEGERS, SEEDS = array_of(np.uint8), array_of(np.int64), array_of(np.uint64)


_LONGEST_WAIT = 300  # seconds; a process that has the lock for longer is taken to be suspended

_jit: Any = partial(numba.njit, nogil=True, error_model="numpy")


def machine_code(
    function: Callable[..., None], types: tuple[Any, ...], on_compile: OnCompile
) -> Callable[..., None]:
    """Returns the function from the cache, or else calls ``on_compile`` and compiles it.

    If several processes ask at once, one compiles and the others wait.
    """
    # Numba names its cache files after ``__qualname__``.
    function.__qualname__ = f"{function.__name__}_{fingerprint(function, types)}"
    with suppress(Exception), event.install_listener("numba:compile", _NoCompiling(function)):
        return _cached(function, types)
    on_compile()
    with _lock_for(function):
        with suppress(Exception):
            return _cached(function, types)
        with suppress(Exception):  # the cache may be damaged
            _jit(cache=True)(function).recompile()  # recompiling empties the cache
            return _cached(function, types)
    # The cache cannot be written, or the function has an error, which this call raises again.
    uncached: Callable[..., None] = _jit(types)(function)
    return uncached


def _cached(function: Callable[..., None], types: tuple[Any, ...]) -> Callable[..., None]:
    code: Callable[..., None] = _jit(types, cache=True)(function)
    return code


@contextmanager
def _lock_for(function: Callable[..., None]) -> Iterator[None]:
    """Holds an OS file lock, which is released if the holder dies. Without a lock, each process compiles by itself."""
    with ExitStack() as held:
        with suppress(OSError, RuntimeError):  # numba raises RuntimeError if it has no folder to write in
            folder = Path(_jit(cache=True)(function).stats.cache_path)
            file = folder / f"{function.__name__}.lock"
            held.enter_context(FileLock(file, timeout=_LONGEST_WAIT, fallback_to_soft=False))
        yield


class _NoCompiling(event.Listener):
    """Raises an error when numba starts to compile this function, which means that it was not in the cache."""

    def __init__(self, function: Callable[..., None]) -> None:
        self._function = function

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func is self._function:
            raise LookupError("not in the cache")

    def on_end(self, ended: Any) -> None:
        pass


_SOURCES = b"".join(file.read_bytes() for file in sorted(Path(__file__).parents[1].rglob("*.py")))


def fingerprint(function: Callable[..., None], types: tuple[Any, ...]) -> str:
    """Returns a kernel's cache key: a hash of the sources of ``fast``, the record layouts and all constants
    used.

    numba's own key misses changes in other files, and any change of a constant.
    """
    constants = {
        f"{where} {constant_text(value)}" for where, value in globals_used(function) if not callable(value)
    }
    baked_in = [*map(str, types), *sorted(constants)]
    return hashlib.sha256(_SOURCES + repr(baked_in).encode()).hexdigest()[:12]


def constant_text(value: Any) -> str:
    """Returns a constant's complete value as text, which is the same in every numpy version."""
    return f"{value.dtype} {value.tolist()}" if isinstance(value, np.ndarray | np.generic) else repr(value)


def globals_used(function: Any) -> Iterator[tuple[str, Any]]:
    """Yields the name and value of each global that a function reads, directly or through the package's functions."""
    found = [function]
    for caller in found:
        for name, value in _named_values(set(_names(caller.__code__)), caller.__globals__):
            yield f"{caller.__module__} {name}", value
            # Unwrapping a compiled function gives its Python function.
            called = unwrap(value) if callable(value) else None
            if isinstance(called, FunctionType) and in_package(called.__module__) and called not in found:
                found.append(called)


def _named_values(names: set[str], namespace: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yields the values of these names in a module, and in package modules that it uses, as in ``classic.LAST_TURN``."""
    for name in names & namespace.keys():
        value = namespace[name]
        if not isinstance(value, ModuleType):
            yield name, value
        elif in_package(value.__name__):
            for inner, found in _named_values(names - {name}, vars(value)):
                yield f"{name}.{inner}", found


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def in_package(module: str) -> bool:
    return module.partition(".")[0] == "hatred_nb"
