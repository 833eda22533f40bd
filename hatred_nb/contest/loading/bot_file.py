"""A file that may hold a bot: what of it has to run, and what to tell its author."""

import ast
import linecache
import re
import sys
from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path

from hatred_nb.contest.faults import Fault
from hatred_nb.contest.loading.candidates import candidates, has_a_bots_arguments
from hatred_nb.contest.loading.choosing import Choice, Question
from hatred_nb.contest.loading.recipes import Frames, Recipe, Trouble
from hatred_nb.i18n import each_of, msg, quoted
from hatred_nb.usercode.places import Place
from hatred_nb.usercode.programs.slicing import Slicer
from hatred_nb.usercode.programs.statements import Program, Remark
from hatred_nb.usercode.reading import stem_of

NAMED, LIKELY, POSSIBLE, NO_BOT = 3, 2, 1, 0

_GUARDED = msg('It stands under if __name__ == "__main__".')
_UNNEEDED = msg("The bot does not seem to need it.")
_DEFINES_BOT = re.compile(r"^(def bot\(|class bot\b|bot\s*=[^=])", re.MULTILINE)
_LIBRARIES = (sys.prefix, sys.base_prefix, str(Path(__file__).parents[2]))


class BotFile:
    """``helpers`` are the modules that lie beside it."""

    def __init__(self, program: Program, helpers: Collection[str]) -> None:
        self.program = program
        self._slicer = Slicer(program, helpers)
        self._by_name = ("bot", stem_of(program.name))
        self._candidates = tuple(candidates(self._slicer.known, helpers))
        self._helpers = helpers

    @property
    def imports_the_bot(self) -> bool:
        known = self._slicer.known
        is_imported = any(origin.partition(".")[0] in self._helpers for origin in known.origins("bot"))
        return is_imported and "bot" not in known.definitions and "bot" not in known.values

    @cached_property
    def promise(self) -> int:
        """How much it looks like a bot's file. A file that does not compile is judged by its text."""
        known, is_broken = self._slicer.known, any(remark.is_failure for remark in self.program.remarks)
        if (
            self.imports_the_bot
            or "bot" in known.definitions
            or "bot" in known.values
            or (is_broken and _DEFINES_BOT.search(self.program.text))
        ):
            return NAMED
        if has_a_bots_arguments(known) or (is_broken and re.search(r"\bview, ?rng\b", self.program.text)):
            return LIKELY
        return POSSIBLE if self._candidates else NO_BOT

    def inquiries(self, is_trusted: bool) -> list[tuple[Recipe, Question]]:
        """Ways to find out which the bot is, to be tried in turn until one turns something up."""
        is_script = self.program.name.lower().endswith(".py") and not self.program.is_notebook
        question = Question(self._by_name, self._candidates, is_script, is_trusted)
        everything = (*self._by_name, *self._candidates)
        inquiries = [(self._recipe(everything, "", False), question)]
        if self.promise == NAMED:  # then the other candidates need not be made
            inquiries.insert(
                0, (self._recipe(self._by_name, "", False), question._replace(candidates=(), is_script=False))
            )
        if any(statement.is_guarded for statement in self.program.statements):
            inquiries.append((self._recipe(everything, "", True), question))
        return inquiries

    def recipe(self, bot: str, as_main: bool) -> Recipe:
        return self._recipe((bot,), bot, as_main)

    def _recipe(self, names: tuple[str, ...], bot: str, as_main: bool) -> Recipe:
        as_main = as_main or self.program.is_notebook
        numbers = self._slicer.needed_for(names, as_main)
        return Recipe({number: self.program.statements[number].code for number in numbers}, as_main, bot)

    def remarks(self, recipe: Recipe, failures: Mapping[int, Trouble]) -> list[Remark]:
        """On every statement that the recipe leaves out or that fails in it, in the order of the file."""
        remarks = list(self.program.remarks)
        for number, statement in enumerate(self.program.statements):
            if number not in recipe.statements:
                remarks.append(
                    Remark(
                        statement.place,
                        _GUARDED if statement.is_guarded and not recipe.as_main else _UNNEEDED,
                    )
                )
            elif trouble := failures.get(number):
                remarks.append(
                    Remark(place_of(trouble.frames, self.program) or statement.place, trouble.reason, True)
                )
        return sorted(remarks, key=lambda remark: remark.place[:3])

    def fault(self, choice: Choice, remarks: list[Remark]) -> Fault | None:
        """Why the file gives no bot. Another function does not stand in for a ``bot`` that failed to load."""
        failures = [remark for remark in remarks if remark.is_failure]
        in_bot = [each for each in failures if _DEFINES_BOT.search(self.program.cell_at(each.place))]
        if choice.name in self._by_name or (choice.name and not in_bot):
            return None
        name = quoted(self.program.name, 100)
        if in_bot or (failures and not choice.others):
            first = (in_bot or failures)[0]
            return Fault(
                msg("The file {name} failed to load. {cause}", name=name, cause=first.reason), first.place
            )
        if choice.others:
            names = each_of(map(quoted, choice.others))
            return Fault(
                msg(
                    "It is not clear which is the bot in {name}: {names} could each be it. Add a line such as bot = {example}.",
                    name=name,
                    names=names,
                    example=quoted(choice.others[-1]),
                )
            )
        for statement in reversed(self.program.statements):
            if isinstance(statement.node, ast.FunctionDef) and statement.node.name == "bot":
                return Fault(
                    msg("A bot takes two arguments: def {name}(view, rng).", name="bot"), statement.place
                )
        return Fault(msg("There is no bot in {name}. Define bot(view, rng).", name=name), is_absence=True)


def place_of(frames: Frames, program: Program | None) -> Place | None:
    """The innermost line that is the author's: in the program, in a helper, or wherever a bot was defined."""
    for filename, line in reversed(frames):
        if program and (place := program.place(filename, line)):
            return place
        is_library = filename.startswith(_LIBRARIES) or "-packages" in filename or filename == "<string>"
        if not is_library and (text := linecache.getline(filename, line)):
            return Place(Path(filename).name, 0, line, quoted(text.strip(), 120))
    return None
