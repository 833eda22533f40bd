"""Pickling what people's code has made, for a process that cannot import that code."""

import io
import sys
from collections.abc import Callable
from functools import lru_cache
from importlib.machinery import PathFinder
from types import CodeType, FunctionType
from typing import Any

import cloudpickle

_CachedFunction = type(lru_cache(print))


def pack(value: object, usual_path: list[str], reduce_code: Callable[[CodeType], Any] | None = None) -> bytes:
    """Functions and classes travel whole, unless their module is found on ``usual_path``.

    With ``reduce_code`` they are packed for publishing, to be run on other computers.
    """
    authors = [name for name in list(sys.modules) if _is_authors(name, usual_path)]
    for name in authors:
        cloudpickle.register_pickle_by_value(sys.modules[name])

    class Pickler(cloudpickle.Pickler):
        def reducer_override(self, part: Any) -> Any:
            if reduce_code and isinstance(part, CodeType):
                return reduce_code(part)
            # cloudpickle sends a function with @cache by its name alone.
            if isinstance(part, _CachedFunction) and part.__module__.partition(".")[0] in authors:
                return _cached, (part.__wrapped__, part.cache_parameters())
            reduced = super().reducer_override(part)
            if reduce_code and isinstance(part, FunctionType) and reduced is not NotImplemented:
                for name in (
                    "__file__",
                    "__path__",
                ):  # they would tell everybody where the author keeps her files
                    reduced[1][1].pop(name, None)
            return reduced

    packed = io.BytesIO()
    Pickler(packed).dump(value)
    return packed.getvalue()


def _is_authors(name: str, usual_path: list[str]) -> bool:
    module = sys.modules[name]
    if "." in name or name == "hatred_nb" or getattr(module, "__name__", None) != name:
        return False
    if name == "__main__":
        return True
    spec, usual = getattr(module, "__spec__", None), PathFinder.find_spec(name, usual_path)
    if spec is None or not (spec.origin is None or spec.origin.endswith(".py")):
        return False
    return usual is None or usual.origin != spec.origin


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)
