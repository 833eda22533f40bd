"""The key of a kernel in the cache. numba's own misses a change in another file, and any change of a constant."""

import hashlib
from collections.abc import Callable, Iterator
from inspect import unwrap
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_SOURCES = b"".join(file.read_bytes() for file in sorted(Path(__file__).parents[1].rglob("*.py")))


def fingerprint(function: Callable[..., None], types: tuple[Any, ...]) -> str:
    """Covers the sources of ``fast``, the layouts of the records, and each constant's value, wherever it is from."""
    baked_in = [*map(str, types), *sorted(set(_constants(function, set())))]
    return hashlib.sha256(_SOURCES + repr(baked_in).encode()).hexdigest()[:12]


def _constants(function: Any, seen: set[FunctionType]) -> Iterator[str]:
    """Those that a function reads, and those of all that it calls."""
    seen.add(function)
    for name, value in _named_values(set(_names(function.__code__)), function.__globals__):
        if callable(value):
            called = unwrap(value)  # from a compiled function to its source
            if isinstance(called, FunctionType) and _is_ours(called.__module__) and called not in seen:
                yield from _constants(called, seen)
        else:
            yield f"{function.__module__} {name} {value.tolist() if isinstance(value, np.ndarray) else value!r}"


def _named_values(names: set[str], namespace: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """What the names mean in a module, and in those of our modules that it names, as in ``classic.LAST_TURN``."""
    for name in names & namespace.keys():
        value = namespace[name]
        if not isinstance(value, ModuleType):
            yield name, value
        elif _is_ours(value.__name__):
            for inner, found in _named_values(names - {name}, vars(value)):
                yield f"{name}.{inner}", found


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "hatred_nb"
