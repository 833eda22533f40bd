"""The three ways in which a function is compiled."""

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

from hatred_nb.fast.loading import Notice

F = TypeVar("F", bound=Callable[..., Any])

_INNER: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}


def compiled(function: F) -> F:
    """For a function that only compiled code calls."""
    return cast(F, numba.njit(function, forceinline=True, **_INNER))


def compiled_apart(function: F) -> F:
    """For one so large that a copy in each caller would only slow the compiler."""
    return cast(F, numba.njit(function, **_INNER))


class EntryPoint(NamedTuple):
    function: Callable[..., None]
    argument_types: tuple[Any, ...]

    def load(self, on_compile: Notice) -> Callable[..., None]:
        return machine_code(self.function, self.argument_types, on_compile)


def entry_point(**argument_types: Any) -> Callable[[Callable[..., None]], EntryPoint]:
    """For one that Python calls, through a ``Kernel``. It lets go of the interpreter's lock, so threads help."""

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


_SOURCES = b"".join(file.read_bytes() for file in sorted(Path(__file__).parents[1].rglob("*.py")))


def fingerprint(function: Callable[..., None], types: tuple[Any, ...]) -> str:
    """Covers the sources of ``fast``, the layouts of the records, and each constant's value, wherever it is from."""
    constants = {f"{where} {constant(value)}" for where, value in reached(function) if not callable(value)}
    baked_in = [*map(str, types), *sorted(constants)]
    return hashlib.sha256(_SOURCES + repr(baked_in).encode()).hexdigest()[:12]


def constant(value: Any) -> str:
    """In full, and the same under any numpy."""
    return f"{value.dtype} {value.tolist()}" if isinstance(value, np.ndarray | np.generic) else repr(value)


def reached(function: Any) -> Iterator[tuple[str, Any]]:
    """Each global that a function reads, or that any of ours which it calls does: where it is named, and its value."""
    found = [function]
    for caller in found:
        for name, value in _named_values(set(_names(caller.__code__)), caller.__globals__):
            yield f"{caller.__module__} {name}", value
            called = unwrap(value) if callable(value) else None  # from a compiled function to its source
            if isinstance(called, FunctionType) and is_ours(called.__module__) and called not in found:
                found.append(called)


def _named_values(names: set[str], namespace: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """What the names mean in a module, and in those of our modules that it names, as in ``classic.LAST_TURN``."""
    for name in names & namespace.keys():
        value = namespace[name]
        if not isinstance(value, ModuleType):
            yield name, value
        elif is_ours(value.__name__):
            for inner, found in _named_values(names - {name}, vars(value)):
                yield f"{name}.{inner}", found


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def is_ours(module: str) -> bool:
    return module.partition(".")[0] == "hatred_nb"
