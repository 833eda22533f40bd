"""Finds an exercise by name: one of the notebooks', in a module's tuple ``EXERCISES``, or a teacher's own."""

from __future__ import annotations

import os
import pkgutil
from importlib import import_module
from pathlib import Path

from hatred_nb.i18n import HatredError, either, msg, quoted
from hatred_nb.lessons.exercises.checking import Exercise
from hatred_nb.usercode.loading import failure_of, read_file


def all_exercises() -> dict[str, Exercise]:
    modules = (import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__))
    return {item.name: item for module in modules for item in getattr(module, "EXERCISES", ())}


def exercise(name: str, *, file: str | os.PathLike[str] | None = None) -> Exercise:
    """Return a notebook's exercise, with ``check(answer)``, ``hint()`` and ``solution()``.

    With ``file`` it is one of your own, from that Python file in the working folder or in one above it.

    >>> def one_card(view, rng):
    ...     return "end" if view.has_played else view.legal_moves[0]
    >>> hn.exercise("one-card").check(one_card)
    Correct!
    """
    known = all_exercises() if file is None else _exercises_in(_found(file))
    if name not in known:
        raise HatredError(
            msg("There is no exercise “{name}”. Choose {names}.", name=quoted(name), names=either(known))
        )
    return known[name]


def _found(file: str | os.PathLike[str]) -> Path:
    """Finds a file in the working folder or above it, since a grader runs a notebook below the course's folder."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (path := folder / Path(file).expanduser()).is_file():
            return path
    raise HatredError(
        msg("There is no file “{name}” in the working folder or above it.", name=quoted(file, 200))
    )


def _exercises_in(path: Path) -> dict[str, Exercise]:
    """Runs a file, and returns the exercises that it assigns to variables, alone or in a list."""
    names: dict[str, object] = {"__name__": path.stem, "__file__": str(path)}
    try:
        exec(compile(read_file(path), path, "exec"), names)
    except Exception as error:
        raise HatredError(failure_of(error)) from error
    items = (
        item for value in names.values() for item in (value if isinstance(value, list | tuple) else [value])
    )
    if found := {item.name: item for item in items if isinstance(item, Exercise)}:
        return found
    raise HatredError(msg("{file} keeps no hn.Exercise in a variable.", file=path.name))
