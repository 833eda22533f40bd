"""Bots in Python files. Loading one runs it as ordinary Python."""

import inspect
import os
import sys
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from random import Random
from types import ModuleType
from typing import cast

from hatred_nb.bots import Bot
from hatred_nb.engine.moves import Move
from hatred_nb.engine.records.files import MAX_BYTES
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.usercode.reading import source_text
from hatred_nb.usercode.running import run_as_module


def bot_files(folder: str | os.PathLike[str]) -> list[Path]:
    """The folder's Python files, but for hidden ones and helpers, whose names begin with an underscore."""
    try:
        paths = sorted(Path(folder).expanduser().resolve().iterdir(), key=lambda path: path.name)
    except (OSError, ValueError):
        raise HatredError(
            msg("“{path}” is not a folder that can be read.", path=quoted(folder, 200))
        ) from None
    return [
        path
        for path in paths
        if path.suffix.lower() == ".py" and path.name[0] not in "._" and not path.is_dir()
    ]


def load_bot(path: Path) -> Bot:
    """The function called ``bot``, or called as the file is, or else the only one that takes a view and an rng."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise OSError("larger than 1 MB")
        module = run_as_module(path, source_text(data))
    except (Exception, SystemExit) as error:
        cause = quoted(f"{type(error).__name__}: {error}", 300)
        raise HatredError(
            msg("The file {name} failed to load. {cause}", name=quoted(path.name), cause=cause)
        ) from error
    return _bot_of(module, path)


def _bot_of(module: ModuleType, path: Path) -> Bot:
    names = vars(module)
    for name in ("bot", path.stem):
        # ``from hatred_nb import bot`` brings in a function of that name which is no bot.
        if callable(names.get(name)) and _takes_two(names[name]):
            return cast(Bot, names[name])
    own = {
        value
        for name, value in names.items()
        if inspect.isfunction(value)
        and value.__module__ == module.__name__
        and name[0] != "_"
        and _takes_two(value)
    }
    if len(own) > 1:
        own = {value for value in own if list(inspect.signature(value).parameters)[:2] == ["view", "rng"]}
    if len(own) != 1:
        raise HatredError(
            msg(
                "It is not clear which function in {name} is the bot. Define bot(view, rng).",
                name=quoted(path.name),
            )
        )
    return cast(Bot, own.pop())


def _takes_two(function: Bot) -> bool:
    try:
        inspect.signature(function).bind(None, None)
    except (TypeError, ValueError):
        return False
    return True


class FileBot:
    """A bot that travels to another process as its path, and is loaded there once.

    What it prints goes to standard error, since standard output may be carrying a table.
    """

    def __init__(self, path: Path) -> None:
        self._path = path.expanduser().resolve()
        with redirect_stdout(sys.stderr):
            self._bot = _loaded_once(self._path)
        self.__name__ = path.stem

    def __call__(self, view: View, rng: Random) -> Move | str:
        with redirect_stdout(sys.stderr):
            return self._bot(view, rng)

    def __reduce__(self) -> tuple[object, ...]:
        return FileBot, (self._path,)


_loaded_once = cache(load_bot)
