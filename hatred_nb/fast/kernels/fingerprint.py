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
