"""Sending bots to other processes, so that they play there as they would here.

Pickle sends a module's function by name, and the other process imports whatever is on disk. But the module
may have been edited, reloaded or given new values since it was imported here. So the user's own modules
travel by value, as a notebook's cells do.
"""

import functools
import io
import os
import pickle
import site
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from hatred_nb.bots import Bot
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.stats.plan import Plan
from hatred_nb.stats.playing import Played, play

_CACHED = type(functools.cache(len))


class Parcel:
    """A plan for workers. Its bots are pickled once, and opened within the task, where a failure can be told."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._pickles = tuple(map(pickled_bot, plan.names, plan.bots))

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_plan": replace(self._plan, bots=())}

    def play(self, first: int, stop: int) -> Played:
        bots = self._plan.bots or _opened(self._plan.names, self._pickles)
        return play(replace(self._plan, bots=bots), first, stop)


@functools.lru_cache(maxsize=1)
def _opened(names: tuple[str, ...], pickles: tuple[bytes, ...]) -> tuple[Bot, ...]:
    return tuple(map(unpickled_bot, names, pickles))


def pickled_bot(name: str, bot: Bot) -> bytes:
    # A module that holds a lock or an open file cannot travel by value, but it may well be imported afresh.
    with suppress(Exception), _own_modules_by_value():
        return _pickled(bot)
    try:
        return _pickled(bot)
    except Exception as error:
        raise HatredError(
            msg(
                "The bot {name} cannot be sent to another process: it must not use an open file, a lock or a widget. {cause}",
                name=name,
                cause=quoted(error, 200),
            )
        ) from error


def unpickled_bot(name: str, data: bytes) -> Bot:
    try:
        bot: Bot = pickle.loads(data)
    except Exception as error:
        cause = quoted(f"{type(error).__name__}: {error}", 200)
        raise HatredError(
            msg("The bot {name} could not be loaded in another process. {cause}", name=name, cause=cause)
        ) from error
    return bot


def _pickled(bot: Bot) -> bytes:
    _Pickler(buffer := io.BytesIO()).dump(bot)
    return buffer.getvalue()


class _Pickler(cloudpickle.Pickler):
    """cloudpickle sends a function under ``functools.cache`` by name, even from a notebook's cell."""

    def reducer_override(self, value: Any) -> Any:
        if type(value) is _CACHED and value.__module__ in {
            "__main__",
            *cloudpickle.list_registry_pickle_by_value(),
        }:
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Callable[..., object], options: dict[str, Any]) -> object:
    return functools.lru_cache(**options)(function)


@contextmanager
def _own_modules_by_value() -> Iterator[None]:
    already = cloudpickle.list_registry_pickle_by_value()
    modules = [module for module in _own_modules() if module.__name__ not in already]
    try:
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        yield
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


def _own_modules() -> Iterator[ModuleType]:
    """The Python files that are imported, and belong neither to Python, nor to an installed package, nor to us."""
    folders = [sysconfig.get_path("stdlib"), site.getusersitepackages(), str(Path(__file__).parents[1])]
    folders += [folder for folder in sys.path if str(folder).endswith(("site-packages", "dist-packages"))]
    installed = tuple(os.path.normcase(folder) + os.sep for folder in folders)
    for name, module in list(sys.modules.items()):
        if type(module) is ModuleType and vars(module).get("__name__") == name:
            path = os.path.normcase(str(vars(module).get("__file__")))
            if path.endswith(".py") and not path.startswith(installed):
                yield module
