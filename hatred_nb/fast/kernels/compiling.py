"""The three ways in which a function is compiled."""

from collections.abc import Callable
from inspect import signature
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from hatred_nb.fast.kernels.cache import machine_code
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
