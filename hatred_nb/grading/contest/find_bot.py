"""Finds which of a student's files to run, and which object in it is the bot."""

import inspect
import re
from functools import partial
from pathlib import PurePosixPath
from types import ModuleType
from typing import Any, cast

from hatred_nb.bots import Bot
from hatred_nb.grading.handins import DEFINES_BOT, Handin, as_first_named, copy_number, text_of
from hatred_nb.i18n import HatredError, each_of, either, msg, quoted
from hatred_nb.usercode.loading import is_code, is_notebook, stem_of


class NoBot(HatredError):
    """The hand-in contains nothing that could be the bot."""


def main_file(handin: Handin) -> PurePosixPath:
    """Returns the file to run: the only code file, or else the one called ``bot``, or else the one that defines
    ``bot``.
    """
    names = handin.code()
    if not names:
        for name, file in handin.files.items():
            if file.refusal and (is_code(name.name) or name.suffix.lower() == ".zip") and name.name[0] != ".":
                raise HatredError(
                    msg(
                        "The file {name} failed to load. {cause}",
                        name=quoted(name.name, 100),
                        cause=file.refusal,
                    )
                )
        raise NoBot(msg("No Python file or notebook was handed in."))
    # Among versions of one file, the last in this order is chosen: a script over a notebook, then the latest copy.
    names.sort(key=lambda name: (not is_notebook(name.name), copy_number(name)))
    texts = {name: text_of(handin.files[name]) for name in names if len(names) > 1}
    defining = [
        name for name, text in texts.items() if DEFINES_BOT.search(text) and not name.name.startswith("test_")
    ]
    for some in (
        [name for name in names if _plain(name).name.lower() == "bot"],
        defining,
        [name for name, text in texts.items() if re.search(r"\bview\b.*\brng\b", text)],
        # A notebook with no readable code may be a damaged main file.
        [name for name, text in texts.items() if is_notebook(name.name) and not text],
        names,
    ):
        if chosen := list({_plain(name): name for name in some}.values()):
            break
    if len(chosen) > 1 and some is names:
        listed = either(quoted(name, 100) for name in chosen[:10])
        raise NoBot(msg("There is no bot in {name}. Define bot(view, rng).", name=listed))
    if len(chosen) > 1:
        raise HatredError(
            msg(
                "It is not clear which file to run: there are {names}. Call the right one bot.py or bot.ipynb.",
                names=each_of(quoted(name, 100) for name in chosen[:10]),
            )
        )
    return chosen[0]


def _plain(name: PurePosixPath) -> PurePosixPath:
    return name.parent / stem_of(as_first_named(name).name)


def find_bot(module: ModuleType, file: str, code: str) -> tuple[str, Bot]:
    """Returns (name, bot): ``bot`` if ``code`` defines it, or else the only callable taking ``view`` and ``rng``."""
    names = vars(module)
    if _accepts(
        _as_called(names.get("bot")), 2
    ):  # this test skips ``hatred_nb.bot``, which the student may have imported
        found = ["bot"]
    elif not DEFINES_BOT.search(code):
        found = _candidates(names)
        found = [name for name in found if getattr(names[name], "__module__", "") == module.__name__] or found
    elif "bot" in names:
        raise HatredError(msg("A bot takes two arguments: def {name}(view, rng).", name="bot"))
    else:
        found = []
    if not found:
        raise NoBot(msg("There is no bot in {name}. Define bot(view, rng).", name=quoted(file, 100)))
    if len(found) > 1:
        raise HatredError(
            msg(
                "It is not clear which is the bot in {name}: {names} could each be it. Add a line such as bot = {example}.",
                name=quoted(file, 100),
                names=each_of(map(quoted, found)),
                example=quoted(found[-1]),
            )
        )
    name, value = found[0], names[found[0]]
    if inspect.isclass(value) and not _accepts(value, 0):
        raise HatredError(
            msg(
                "The class {name} needs arguments, so make an instance of it: bot = {name}(...).",
                name=value.__name__,
            )
        )
    return name, cast(Bot, value() if inspect.isclass(value) else value)


def _candidates(names: dict[str, Any]) -> list[str]:
    """Returns the names of the callables that take ``view`` and ``rng``.

    It leaves out our own bots, and any class that has an instance or a subclass among the candidates.
    """
    found = {
        id(value): (name, value)
        for name, value in names.items()
        if name[0] != "_" and _arguments(value)[:2] == ["view", "rng"] and not _is_ours(value)
    }.values()
    bases = [
        kind
        for _, each in found
        for kind in (each.__mro__[1:] if inspect.isclass(each) else type(each).__mro__)
    ]
    return [name for name, value in found if not any(value is kind for kind in bases)]


def _is_ours(value: Any) -> bool:
    return str(getattr(value, "__module__", "")).startswith("hatred_nb.bots")


def _as_called(value: Any) -> Any:
    """Returns what would be called for a move: for a class its ``__call__`` without ``self``, and otherwise the
    value.
    """
    return (
        partial(value.__call__, None)
        if inspect.isclass(value) and inspect.isfunction(value.__call__)
        else value
    )


def _arguments(value: Any) -> list[str]:
    try:
        return list(inspect.signature(_as_called(value)).parameters)
    except Exception:
        return []


def _accepts(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * count)
    except (TypeError, ValueError):
        return False
    return True
