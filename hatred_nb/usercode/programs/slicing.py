"""Which statements some names depend on: the program's backward slice."""

import ast
import math
from collections import defaultdict
from collections.abc import Collection, Iterable

from hatred_nb.usercode.programs.effects import DEFINED, EVERY_NAME, PYTHON, REACHED, SHOWING, Effects
from hatred_nb.usercode.programs.names import (
    DEFINITIONS,
    Globals,
    chain_of,
    imported_by,
    names_in,
    names_of,
    own_parts,
)
from hatred_nb.usercode.programs.statements import Program, Statement

# Ours that try a bot out or show it. What they return has nothing of the bot's in it to change.
_DEMOS = {
    "match",
    "simulate",
    "tournament",
    "check_bot",
    "check_entry",
    "exercise",
    "plot",
    "Table",
    "Replay",
}


class _Step:
    """What one statement reads and changes."""

    def __init__(self, statement: Statement, known: Globals, helpers: Collection[str]) -> None:
        node, self.is_guarded = statement.node, statement.is_guarded
        names, now, later = names_of(node), Effects(known), Effects(known)
        now.add(own_parts(node), {})
        later.add_functions_in(node, {})
        self.binds, self.binds_later = names.binds, names.binds_later
        self.reads_now, self.reads_later = names.reads_now | now.reads, names.reads_later | later.reads
        self.changes_now, self.changes_later = now.changes, later.changes
        if not isinstance(node, DEFINITIONS):
            self.changes_now |= later.changes
        self.is_definition = isinstance(node, DEFINITIONS)
        if any(_runs_unknown_code(part, helpers) for part in own_parts(node)):
            self.changes_now.add(PYTHON)
        self.is_demo = any(_is_demo(part, known) for part in own_parts(node))
        self.has_a_demo = any(_is_demo(part, known) for part in ast.walk(node))
        self.holds_a_demo = isinstance(node, ast.Assign) and _is_demo(node.value, known)
        self.shows_now = any(_plays_or_shows(part, known) for part in own_parts(node))
        self.shows_later = any(_plays_or_shows(part, known) for part in ast.walk(node))
        is_constant = isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
        self.is_unchanging = (
            is_constant
            or _is_bare_function(node, known)
            or (bool(imported_by(node)) and PYTHON not in self.changes_now)
        )


def _is_bare_function(node: ast.AST, known: Globals) -> bool:
    """It keeps nothing in a decorator, a default or an attribute."""
    if not isinstance(node, ast.FunctionDef) or node.decorator_list or node.name in known.owners:
        return False
    return all(
        isinstance(each, ast.Constant | None) for each in (*node.args.defaults, *node.args.kw_defaults)
    )


def _runs_unknown_code(node: ast.AST, helpers: Collection[str]) -> bool:
    is_star = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
    return is_star or any(module in helpers for module in imported_by(node))


def _called(node: ast.AST, known: Globals) -> list[str]:
    """The names in our package that a call may lead to."""
    if not isinstance(node, ast.Call):
        return []
    root, steps = chain_of(node.func)
    origins = known.origins(root.id) if isinstance(root, ast.Name) else []
    paths = [[*origin.split("."), *steps, ""] for origin in origins]
    return [path[1] for path in paths if path[0] == "hatred_nb"]


def _is_demo(node: ast.AST, known: Globals) -> bool:
    return not _DEMOS.isdisjoint(_called(node, known))


def _plays_or_shows(node: ast.AST, known: Globals) -> bool:
    return bool(imported_by(node) & SHOWING or {*_DEMOS, "Game"}.intersection(_called(node, known)))


class Slicer:
    """``helpers`` are the modules that lie beside the program."""

    def __init__(self, program: Program, helpers: Collection[str]) -> None:
        self._is_plain = program.is_plain
        self.known = Globals([statement.node for statement in program.statements])
        self._steps = [_Step(statement, self.known, helpers) for statement in program.statements]
        for statement, step in zip(program.statements, self._steps, strict=True):
            if not program.is_plain and step.is_demo and isinstance(statement.node, ast.For):
                step.binds -= names_in(
                    statement.node.target
                )  # ``for bot in rivals:`` does not choose the bot

    def needed_for(self, names: Iterable[str], as_main: bool) -> list[int]:
        """The numbers of the statements that set these names, or set or may change anything that those use.

        No reading of a text can be sure of that. So a script that Python alone can run loses only statements that
        also play or show something.
        """
        piece = _Slice(self._steps, list(names), as_main, self._is_plain)
        piece.close()
        if self._is_plain:
            piece.keep_the_quiet()
        return sorted(piece.kept)


class _Slice:
    """Unless ``as_main``, a guarded statement is kept only for a name that no other statement sets."""

    def __init__(self, steps: list[_Step], names: list[str], as_main: bool, is_plain: bool) -> None:
        self._steps, self._as_main = steps, as_main
        self._binders: dict[str, list[int]] = defaultdict(list)
        for number, step in enumerate(steps):
            for name in step.binds | step.binds_later:
                self._binders[name].append(number)
        self._stored: dict[str, set[str]] = defaultdict(set)  # what may have been put into each name's value
        for step in steps:
            for name in step.changes_now & self._binders.keys():
                self._stored[name] |= step.reads_now
        self._only_guarded = {
            name for name, numbers in self._binders.items() if all(steps[n].is_guarded for n in numbers)
        } - set(names)
        self.kept: set[int] = set()
        self._needed: dict[str, float] = {PYTHON: math.inf}  # for each name, the last statement that reads it
        self._need(names, math.inf)
        # A script may train its bot by matches. In a notebook they are taken for demos.
        remembering = set() if is_plain else self._reached(names)[1]
        self._risks = [self._risks_of(step, remembering) for step in steps]

    def close(self) -> None:
        while more := [n for n in range(len(self._steps)) if n not in self.kept and self._matters(n)]:
            self._keep(more)

    def keep_the_quiet(self) -> None:
        self._only_guarded = set()
        self._keep(
            [n for n, step in enumerate(self._steps) if not step.is_guarded and self._is_quiet(step)],
            later=False,
        )
        self.close()

    def _is_quiet(self, step: _Step) -> bool:
        names, numbers = self._reached(step.reads_now)
        shown = [n for name in names for n in self._binders.get(name, ()) if self._steps[n].holds_a_demo]
        return not (step.shows_now or shown or any(self._steps[n].shows_later for n in numbers))

    def _keep(self, numbers: list[int], later: bool = True) -> None:
        for number in numbers:
            self.kept.add(number)
            self._need(self._steps[number].reads_now, number)
            self._need(self._steps[number].reads_later if later else (), math.inf)

    def _need(self, names: Iterable[str], until: float) -> None:
        for name in names:
            self._needed[name] = max(until, self._needed.get(name, -1))

    def _reached(self, names: Iterable[str]) -> tuple[set[str], set[int]]:
        """The names that lead on from these, and the statements that set them."""
        found, numbers, waiting = set(names), set[int](), list(names)
        while waiting:
            name = waiting.pop()
            waiting += (new := self._stored[name] - found)
            found |= new
            for number in self._binders.get(name, ()):
                step = self._steps[number]
                if number not in numbers and not step.holds_a_demo:
                    numbers.add(number)
                    waiting += (new := (step.reads_now | step.reads_later) - found)
                    found |= new
        return found, numbers

    def _risks_of(self, step: _Step, remembering: set[int]) -> set[str]:
        """All that running the statement may change, in its own text or in the functions that it can call."""
        names, numbers = self._reached(step.reads_now)
        is_demo = step.is_demo or any(self._steps[n].has_a_demo for n in numbers - remembering)
        excused = remembering if is_demo else set()
        changes = step.changes_now.union(*(self._steps[n].changes_later for n in numbers - excused))
        if REACHED in changes:
            changes |= {
                name
                for name in names
                if not all(self._steps[n].is_unchanging for n in self._binders.get(name, ()))
            }
        return changes

    def _matters(self, number: int) -> bool:
        step = self._steps[number]
        if step.is_guarded and not self._as_main:
            return not self._needed.keys().isdisjoint((step.binds | self._risks[number]) & self._only_guarded)
        return (
            number < self._needed.get(EVERY_NAME, -1)
            or (step.is_definition and number < self._needed.get(DEFINED, -1))
            or any(number < self._needed.get(name, -1) for name in step.binds)
            or not self._needed.keys().isdisjoint(self._risks[number])
        )
