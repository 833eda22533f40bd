"""Loads a script's bot in this process, for ``hatred simulate``, as the contest would but with no limits."""

import sys
from contextlib import chdir, redirect_stdout
from functools import cache
from pathlib import Path
from random import Random

from hatred_nb.bots import Bot
from hatred_nb.engine.moves import Move
from hatred_nb.engine.view import View
from hatred_nb.grading.contest.find_bot import NoBot, find_bot
from hatred_nb.i18n import HatredError, msg, quoted, say
from hatred_nb.usercode.loading import Program, failure_of, read_cells, stem_of


@cache
def load_bot(path: Path) -> Bot:
    """Runs a file and returns its bot. If the file fails after it has made the bot, the failure goes to standard
    error.
    """
    ours, program, failure, code = sys.modules["__main__"], Program(path, as_main=False), None, ""
    # A pickle that the script saved earlier looks for its classes in __main__.
    sys.modules["__main__"] = program.module
    try:
        for cell in read_cells(path):
            code += cell.code
            with chdir(path.parent):
                program.run(cell)
    except (Exception, SystemExit) as error:
        failure = failure_of(error, path.name)
    finally:
        sys.modules["__main__"] = ours
    try:
        bot = find_bot(program.module, path.name, code)[1]
    except NoBot:
        if not failure:
            raise
        raise HatredError(
            msg("The file {name} failed to load. {cause}", name=quoted(path.name), cause=failure)
        ) from None
    if failure:
        print(say(failure), file=sys.stderr)
    return bot


class FileBot:
    """A bot from a file. It is pickled as its path, and loaded once in each process.

    What it prints goes to standard error, since standard output may be carrying a table.
    """

    def __init__(self, path: Path) -> None:
        self._path = path.expanduser().resolve()
        with redirect_stdout(sys.stderr):
            self._bot = load_bot(self._path)
        self.__name__ = stem_of(path.name)

    def __call__(self, view: View, rng: Random) -> Move | str:
        with redirect_stdout(sys.stderr):
            return self._bot(view, rng)

    def __reduce__(self) -> tuple[object, ...]:
        return FileBot, (self._path,)
