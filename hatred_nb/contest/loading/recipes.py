"""The statements that make a bot, ready to be run in any process."""

import inspect
import marshal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from hatred_nb.i18n import Phrase
from hatred_nb.usercode.failures import cause_of
from hatred_nb.usercode.modules import new_module

Frames = list[tuple[str, int]]  # file names and lines, the innermost last


class Trouble(NamedTuple):
    reason: Phrase | str
    frames: Frames
    is_missing_name: bool = False


class Recipe(NamedTuple):
    statements: dict[int, bytes]  # by their numbers in the program
    as_main: bool
    bot: str  # its name, once that is known

    def run(
        self, path: Path, begin: Callable[[int], None] = lambda _: None
    ) -> tuple[ModuleType, dict[int, Trouble]]:
        """A statement that raises an error is left where it stopped, and the rest go on."""
        module = new_module("__main__" if self.as_main else f"_hatred_file_{len(sys.modules)}", path)
        sys.modules["__main__"] = module  # where a pickle that the script has made looks for its classes
        if path.with_name("__init__.py").exists() and str(path.parent.parent) in sys.path:
            module.__package__ = path.parent.name
        vars(module)["display"] = _display
        failures = {}
        for number, packed in self.statements.items():
            begin(number)
            code = marshal.loads(packed)
            try:
                result = eval(code, vars(module))
                if code.co_flags & inspect.CO_COROUTINE:  # a notebook may await at the top level
                    import asyncio

                    asyncio.run(result)
            except (Exception, SystemExit) as error:
                failures[number] = trouble_of(error)
        return module, failures


def trouble_of(error: BaseException) -> Trouble:
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    return Trouble(cause_of(error), frames, isinstance(error, NameError))


def _display(*_: object, **__: object) -> None:
    """Jupyter's, with nobody to show things to."""
