"""A file's bot in this very process, for ``hatred simulate``. Loading it runs it as ordinary Python."""

import sys
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from random import Random

from hatred_nb.bots import Bot
from hatred_nb.contest.loading.bot_file import BotFile
from hatred_nb.contest.loading.choosing import as_player, choose
from hatred_nb.engine.moves import Move
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.view import View
from hatred_nb.i18n import HatredError, msg, quoted, say
from hatred_nb.usercode.failures import cause_of
from hatred_nb.usercode.programs.statements import read_program
from hatred_nb.usercode.reading import read_source, stem_of


def load_bot(path: Path) -> Bot:
    """By the contest's rules, but with none of its limits. Statements that fail are named on standard error."""
    try:
        program = read_program(path.name, read_source(path))
        file = BotFile(program, {stem_of(beside.name) for beside in path.parent.iterdir()})
    except (HatredError, OSError) as error:
        raise HatredError(
            msg("The file {name} failed to load. {cause}", name=quoted(path.name), cause=cause_of(error))
        ) from error
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # last, so that a pupil's random.py hides nothing
    ours = sys.modules["__main__"]
    try:
        return _bot_of(file, path)
    finally:
        sys.modules["__main__"] = ours


def _bot_of(file: BotFile, path: Path) -> Bot:
    for recipe, question in file.inquiries(is_trusted=True):
        module, failures = recipe.run(path)
        choice = choose(module, question, Rules())
        if choice.name or choice.others:
            break
    if fault := file.fault(choice, file.remarks(recipe, failures)):
        raise HatredError(fault)
    if choice.has_asked:
        module, failures = recipe.run(path)
    for remark in file.remarks(recipe, failures):
        if remark.is_failure:
            print(f"{say(remark.place)}: {say(remark.reason)}", file=sys.stderr)
    return as_player(vars(module)[choice.name], choice.name)


class FileBot:
    """A bot that travels to another process as its path, and is loaded there once.

    What it prints goes to standard error, since standard output may be carrying a table.
    """

    def __init__(self, path: Path) -> None:
        self._path = path.expanduser().resolve()
        with redirect_stdout(sys.stderr):
            self._bot = _loaded_once(self._path)
        self.__name__ = stem_of(path.name)

    def __call__(self, view: View, rng: Random) -> Move | str:
        with redirect_stdout(sys.stderr):
            return self._bot(view, rng)

    def __reduce__(self) -> tuple[object, ...]:
        return FileBot, (self._path,)


_loaded_once = cache(load_bot)
