"""Pickles users' functions and classes, so that they work in another process as they do in this one.

Pickle sends a module's function by name, and the other process imports whatever is on disk. But it may not find the
module, or the module may have been edited, reloaded or given new values. So people's own modules travel by value, as a
notebook's cells do. ``pickle.loads`` reads the result.
"""

import functools
import io
import operator
import os
import site
import sys
import sysconfig
import threading
from dataclasses import dataclass
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

_CachedFunction = type(functools.cache(len))
_registry_lock = threading.RLock()  # cloudpickle has one list of modules to send by value, for all threads


class Pickler(cloudpickle.Pickler):
    def dump(self, value: object) -> None:
        self._registered: list[ModuleType] = []
        with _registry_lock:
            try:
                super().dump(value)
            finally:
                for module in self._registered:
                    cloudpickle.unregister_pickle_by_value(module)

    def sends_by_value(self, module: ModuleType) -> bool:
        return is_own(module)

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            self._register(value.__name__)
        elif isinstance(value, FunctionType | type):
            self._register(value.__module__)
        elif isinstance(value, _CachedFunction) and self._register(value.__module__):
            return operator.call, (_CacheDecorator(**value.cache_parameters()), value.__wrapped__)
        return super().reducer_override(value)

    def _register(self, name: str) -> bool:
        """Registers the module to be pickled by value if it is a user's own. Returns whether it is pickled by value."""
        module = sys.modules.get(name)
        if module is None or name == "__main__" or name in cloudpickle.list_registry_pickle_by_value():
            return True
        if module.__name__ != name or not self.sends_by_value(module):
            return False
        cloudpickle.register_pickle_by_value(module)
        self._registered.append(module)
        return True


class _ImportingPickler(Pickler):
    def sends_by_value(self, module: ModuleType) -> bool:
        return False


def dumps(value: object, pickler: type[Pickler] = Pickler) -> bytes:
    pickler(buffer := io.BytesIO()).dump(value)
    return buffer.getvalue()


def dumps_or_import(value: object) -> bytes:
    """Pickles a value, with users' modules by name if they cannot go by value, as when one holds a lock or an open
    file.

    The receiving process must have our ``sys.path``, so that it can import them.
    """
    try:
        return dumps(value)
    except Exception:
        return dumps(value, _ImportingPickler)


def is_own(module: ModuleType) -> bool:
    """Returns whether a module is a user's Python source: not part of Python, of an installed package or of this
    one.
    """
    if file := vars(module).get("__file__"):
        return str(file).endswith(".py") and not is_installed(str(file))
    folders = list(vars(module).get("__path__", ()))  # a package with no __init__.py
    return bool(folders) and not any(map(is_installed, folders))


def is_installed(file: str) -> bool:
    path = os.path.normcase(file)
    return path.startswith(_library_folders()) or not {"site-packages", "dist-packages"}.isdisjoint(
        path.split(os.sep)  # noqa: PTH206
    )


@functools.cache
def _library_folders() -> tuple[str, ...]:
    folders = [sysconfig.get_path("stdlib"), site.getusersitepackages(), str(Path(__file__).parents[1])]
    return tuple(os.path.normcase(folder) + os.sep for folder in folders)


@dataclass
class _CacheDecorator:
    """Unpickles as ``lru_cache(maxsize, typed)``. cloudpickle would send only the name of a cached function."""

    maxsize: int | None
    typed: bool

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.lru_cache, (self.maxsize, self.typed)
