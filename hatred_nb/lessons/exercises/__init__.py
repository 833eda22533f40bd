"""The notebooks' exercises. Each module here but ``kit`` has a tuple ``EXERCISES``."""

import pkgutil
from importlib import import_module

from hatred_nb.i18n import HatredError, either, msg, quoted
from hatred_nb.lessons.exercises.kit import Exercise


def all_exercises() -> dict[str, Exercise]:
    modules = (import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__))
    return {item.name: item for module in modules for item in getattr(module, "EXERCISES", ())}


def exercise(name: str) -> Exercise:
    """A notebook's exercise, with ``check(answer)``, ``hint()`` and ``solution()``."""
    known = all_exercises()
    if name not in known:
        raise HatredError(
            msg("There is no exercise “{name}”. Choose {names}.", name=quoted(name), names=either(known))
        )
    return known[name]
