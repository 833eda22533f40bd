"""``hn.Exercise``: checking a student's answer, and the feedback, the hint and the solution."""

from __future__ import annotations

import ast
import dis
import inspect
import linecache
import re
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from contextlib import redirect_stderr, suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import wraps
from html import escape
from importlib import import_module
from math import isfinite, trunc
from numbers import Integral, Number, Real
from random import Random
from textwrap import dedent, fill
from types import CodeType
from typing import Any, cast

from hatred_nb.i18n import HatredError, Phrase, msg, one_after_another, quoted, say

NO_FUNCTION = msg("Give the function itself, without calling it.")
PERCENTAGE = msg("That looks like a percentage. Give a share from 0 to 1.")
_ROUNDED = msg("That is close, but has too few digits to tell. Give it without rounding.")
_NO_RETURN = msg("Does every path through it end in return? Printing a result does not return it.")

Mistakes = list[tuple[Any, Phrase | str]]


def pairs(name: str, given: Any) -> list[tuple[Any, Any]]:
    """Returns a teacher's list of pairs or dictionary as a list of pairs, or raises if it is neither."""
    items = given.items() if isinstance(given, Mapping) else given
    listed: list[Any] = list(items) if isinstance(items, Iterable) else [None]
    if not all(isinstance(item, tuple | list) and len(item) == 2 for item in listed):
        raise HatredError(msg("{name} must be a list of pairs, or a dictionary.", name=name))
    return [(first, second) for first, second in listed]


@dataclass(frozen=True)
class Value:
    """Checks an answer that is one value. Its feedback does not reveal the right one."""

    right: Any
    tolerance: float
    mistakes: Mistakes

    def __call__(self, answer: Any) -> Phrase | str | None:
        if agrees(answer, self.right, self.tolerance):
            return None
        return next(self._explanations(answer), msg("{given} is not the answer.", given=shown(answer)))

    def _explanations(self, answer: Any) -> Iterator[Phrase | str]:
        """Yields the likely explanations of a wrong answer, the likeliest first. A rounded right answer may be
        near a known mistake.
        """
        yield from (text for wrong, text in self.mistakes if agrees(answer, wrong, 0))
        if _is_rounded(answer, self.right):
            yield _ROUNDED
        yield from (text for wrong, text in self.mistakes if self._is_near(answer, wrong))
        if not isinstance(self.right, Real) or isinstance(self.right, bool):
            return
        if fault := not_a_number(answer):
            yield fault
        elif 0 < float(self.right) < 1 < float(answer):
            known = [self.right, *(wrong for wrong, _ in self.mistakes)]
            if any(self._is_near(round(float(answer) / 100, 12), value) for value in known):
                yield PERCENTAGE

    def _is_near(self, given: Any, value: Any) -> bool:
        return agrees(given, value, self.tolerance) or _is_rounded(given, value)


def not_a_number(answer: Any) -> Phrase | None:
    """Returns why an answer cannot be read as one number, or None if it can."""
    if isinstance(answer, tuple) and len(answer) == 2 and all(type(part) is int for part in answer):
        return msg("In Python a comma makes a pair. Write numbers with no comma, as 0.25 or 10000.")
    if isinstance(answer, str):
        return msg("That is text. Give a number, with no quotes and no % sign.")
    with suppress(OverflowError, TypeError, ValueError):
        if isfinite(float(answer)):
            return None
    return msg("The answer must be one number, and not {given}.", given=shown(answer))


def _is_rounded(given: Any, exact: Any) -> bool:
    """Returns whether ``given`` is ``exact`` rounded or cut off to fewer digits."""
    if type(given) not in (int, float) or not isinstance(exact, Real) or isinstance(exact, Integral):
        return False
    if not (abs(given) < 1e15 and given and isfinite(exact)) or float(exact).is_integer():
        return False
    places = next((places for places in range(12) if round(given, places) == given), None)
    return (
        places is not None
        and (places > 0 or abs(given) >= 10)
        and given in (round(float(exact), places), trunc(float(exact) * 10**places) / 10**places)
    )


@dataclass(frozen=True)
class Cases:
    """Checks an answer that is a function. A known mistake is a function too, and is named if it gives the same results."""

    cases: list[tuple[Any, Any]]
    tolerance: float
    mistakes: Mistakes

    def __call__(self, answer: Any) -> Phrase | None:
        if not callable(answer):
            return NO_FUNCTION
        results = self._results(answer)
        for given, (arguments, right) in zip(results, self.cases, strict=True):
            if not agrees(given, right, self.tolerance):
                call = f"{getattr(answer, '__name__', 'f')}({', '.join(map(shown, _spread(arguments)))})"
                fact = msg(
                    "{call} gave {given}, but the answer is {right}.",
                    call=call,
                    given=shown(given),
                    right=shown(right),
                )
                known = [text for wrong, text in self.mistakes if self._explains(wrong, results)]
                known += [_ROUNDED] * _is_rounded(given, right)
                return one_after_another([*known[:1], fact, *[_NO_RETURN] * (given is None)])
        return None

    def _results(self, function: Callable[..., Any]) -> list[Any]:
        """Returns the function's result for each case. The arguments are copied, so that it cannot change them."""
        return [function(*deepcopy(_spread(arguments))) for arguments, _ in self.cases]

    def _explains(self, mistake: Callable[..., Any], results: list[Any]) -> bool:
        try:
            return agrees(results, self._results(mistake), self.tolerance)
        except Exception:  # a mistake that fails on some case is not the one that was made
            return False


def _spread(arguments: Any) -> tuple[Any, ...]:
    return arguments if isinstance(arguments, tuple) else (arguments,)


def agrees(given: Any, right: Any, tolerance: float) -> bool:
    """Returns whether two values are equal, with numbers at any depth within the tolerance.

    Lists, tuples and arrays are interchangeable.
    """
    right = right.tolist() if hasattr(right, "tolist") and not hasattr(right, "items") else right
    try:
        if isinstance(right, Number):
            return not isinstance(given, str | bytes) and (
                given == right or abs(float(given) - cast(float, right)) <= tolerance
            )
        if hasattr(right, "items"):
            given, right = dict(given.items()), dict(right.items())
            return given.keys() == right.keys() and all(
                agrees(given[key], right[key], tolerance) for key in right
            )
        if isinstance(right, list | tuple):
            return (
                not isinstance(given, str | set | Mapping)
                and len(given) == len(right)
                and all(agrees(*pair, tolerance) for pair in zip(given, right, strict=True))
            )
        return bool(given == right)
    except (AttributeError, OverflowError, TypeError, ValueError):
        return False


class _Short(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = 12
        self.maxdict, self.maxother = 8, 120

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, Random):
            return "rng"
        if isinstance(x, float):
            return repr(float(f"{x:.6g}"))
        return x.__name__ if callable(x) and hasattr(x, "__name__") else super().repr1(x, level)


shown = _Short().repr


_COLOURS = {"right": "#1d8a58", "wrong": "#d2452f", "note": "#8a8f98"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """The result of a check. It is displayed at the end of a cell, and is true for a right answer."""

    tone: str
    title: Phrase
    text: Phrase | str = ""
    listing: str = ""  # the code that is shown
    defines: str = "answer"  # the name that this code sets

    @property
    def code(self) -> str:
        """The code to run. It leaves its result in ``answer`` too, whatever name the notebook uses."""
        return self.listing if self.defines == "answer" else f"{self.listing}\nanswer = {self.defines}"

    def __bool__(self) -> bool:
        return self.tone == "right"

    def __repr__(self) -> str:
        return f"{say(self.title)} {say(self.text)}\n{self.listing}".strip()

    def _repr_html_(self) -> str:
        code = f"<pre>{escape(self.listing)}</pre>" if self.listing else ""
        text = escape(say(self.text)).replace("\n", "<br>")
        return (
            f'<div style="border-left: 4px solid {_COLOURS[self.tone]}; padding: 4px 10px">'
            f"<b>{escape(say(self.title))}</b> {text}{code}</div>"
        )


class WrongAnswer(AssertionError):
    """The error that ``Exercise.require`` raises, to fail a grader's cell."""

    def _render_traceback_(self) -> list[str]:
        """Returns the feedback for IPython to show in place of the traceback, which would print hidden tests.

        nbgrader's page of feedback cuts a long line off, so the lines are short.
        """
        return [fill(line, 90, break_on_hyphens=False) for line in str(self).splitlines()]


Judge = Callable[[Any], Phrase | str | bool | None]
Pairs = Iterable[tuple[Any, Any]] | Mapping[Any, Any]

_DOTS = msg("Put your answer in place of the three dots.")
_STUB = msg("Put your code in place of raise NotImplementedError().")


class _Untouched(BaseException):
    """Signals an unanswered exercise. It is not an ``Exception``, so a judge's own error handling does not catch it."""


class Exercise:
    """A task that checks its answers. Say what is right with ``answer``, ``cases`` or ``judge``.

    ``answer`` is the right value. ``cases`` are pairs of a function's arguments and its right result.
    Numbers may be off by ``tolerance``. ``mistakes`` are pairs of a wrong value, or a wrong function, and
    what to say about it. ``judge`` takes an answer that has passed those, and returns what is wrong or None.

    ``solution`` is code, and ``defines`` is the name in it that holds the answer, if that is not the last.
    With ``answer`` or ``cases``, a solution that does not pass is refused.

    >>> aces = hn.Exercise("aces", answer=8, mistakes={4: "The game has two decks."})
    >>> aces.check(4)
    Not yet. The game has two decks.
    >>> aces.check(8)
    Correct!
    """

    def __init__(
        self,
        name: str,
        *,
        answer: Any = ...,
        cases: Pairs | None = None,
        tolerance: float = 1e-9,
        mistakes: Pairs = (),
        judge: Judge | None = None,
        hint: Phrase | str = "",
        solution: str = "",
        defines: str | None = None,
    ) -> None:
        if not isinstance(name, str) or not name.strip():
            raise HatredError(msg("An exercise needs a name."))
        if not isinstance(solution, str):
            raise HatredError(msg("An exercise’s solution is its code, as text."))
        expected = _expected(answer, cases, tolerance, pairs("mistakes", mistakes))
        self._judges = [each for each in (expected, judge) if each is not None]
        if not self._judges or not all(map(callable, self._judges)):
            raise HatredError(msg("An exercise needs an answer, cases, or a function to judge it."))
        self.name, self._hint, self._solution = name, hint, dedent(solution).strip()
        try:
            self._defines = defines or _last_name(self._solution)
            solved = self.check(self._solved()) if expected and self._solution else True
        except Exception as error:
            solved = Feedback("wrong", msg("Not yet."), f"{type(error).__name__}: {error}")
        if isinstance(solved, Feedback) and not solved:
            raise HatredError(
                msg("The solution of “{name}” does not pass. {cause}", name=quoted(name), cause=solved.text)
            )

    def check(self, answer: object) -> Feedback:
        """Judge an answer. It never raises, and ``...`` (or a function that returns it) is no answer yet."""
        try:
            fault = self._fault(_watched(answer))
        except _Untouched as untouched:
            return Feedback("note", msg("Not tried yet."), untouched.args[0])
        except (Exception, SystemExit) as error:
            cause = quoted(f"{type(error).__name__}: {error}", 300).rstrip(".") + "."
            raised = msg("Your answer raised an error. {cause}", cause=cause)
            fault = one_after_another([raised, *_line_of(error, answer)])
        if fault is None:
            return Feedback("right", msg("Correct!"))
        if remark := _global_for_argument(answer):
            fault = one_after_another([remark, fault])
        return Feedback("wrong", msg("Not yet."), fault)

    def require(self, answer: object) -> None:
        """For a grader's cell: raise an AssertionError with the feedback, unless the answer is right."""
        # nbgrader gives no marks to a cell that writes anything to standard error.
        with redirect_stderr(sys.stdout):
            feedback = self.check(answer)
        if not feedback:
            raise WrongAnswer(repr(feedback))

    def or_solution(self, answer: Any) -> Any:
        """Return the answer if it is right, and otherwise the solution's, so that a notebook can go on with it."""
        if self.check(answer):
            return answer
        if not self._solution:
            raise HatredError(msg("No solution is given."))
        print(msg("Until your {name} is right, the solution stands in for it.", name=self._defines))
        return self._solved()

    def hint(self) -> Feedback:
        """Show the hint."""
        return (
            Feedback("note", msg("Hint:"), self._hint)
            if self._hint
            else Feedback("note", msg("There is no hint."))
        )

    def solution(self) -> Feedback:
        """Show the solution's code."""
        if not self._solution:
            return Feedback("note", msg("No solution is given."))
        return Feedback("note", msg("Solution:"), listing=self._solution, defines=self._defines)

    def _fault(self, answer: Any) -> Phrase | str | None:
        for judge in self._judges:
            verdict = judge(answer)
            if isinstance(verdict, str | Phrase):
                return verdict
            if verdict is not None and not verdict:
                return ""
        return None

    def _solved(self) -> Any:
        names = {"hn": import_module("hatred_nb")}
        exec(self._solution, names)
        return names[self._defines]

    def __repr__(self) -> str:
        return f"<Exercise {self.name}: check(answer), hint(), solution()>"


def _expected(answer: Any, cases: Pairs | None, tolerance: float, mistakes: list[Any]) -> Judge | None:
    if not isinstance(tolerance, Real) or not tolerance >= 0:
        raise HatredError(msg("tolerance must be a number, 0 or more."))
    if cases is None:
        if callable(answer):
            raise HatredError(msg("To check a function, give cases: pairs of its arguments and its result."))
        if answer is ... and mistakes:
            raise HatredError(msg("mistakes go with an answer or with cases."))
        return None if answer is ... else Value(answer, tolerance, mistakes)
    if answer is not ...:
        raise HatredError(msg("Give an answer or cases, not both."))
    if not (listed := pairs("cases", cases)):
        raise HatredError(msg("To check a function, give cases: pairs of its arguments and its result."))
    if not all(callable(wrong) for wrong, _ in mistakes):
        raise HatredError(msg("With cases, each mistake is a function that makes it, and what to say."))
    return Cases(listed, tolerance, mistakes)


def _last_name(code: str) -> str:
    """Returns "answer" if the code sets that name, or else the last name that it defines."""
    names = []
    for node in ast.parse(code).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign):
            names += [target.id for target in node.targets if isinstance(target, ast.Name)]
    return names[-1] if names and "answer" not in names else "answer"


def _line_of(error: BaseException, answer: Any) -> list[Phrase]:
    """Returns a phrase for the deepest traceback line in the student's own code, in a list that may be empty."""
    own = getattr(inspect.unwrap(answer), "__globals__", None) if callable(answer) else None
    lines = [
        (number, linecache.getline(frame.f_code.co_filename, number).strip())
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is own
    ]
    return [
        msg("Line {line}: {cause}", line=number, cause=quoted(text or "…", 120))
        for number, text in lines[-1:]
    ]


def _global_for_argument(answer: Any) -> Phrase | None:
    """Returns a remark if a function ignores an argument and reads a global variable. A bot may ignore rng."""
    if not inspect.isfunction(answer):
        return None
    code, names = answer.__code__, answer.__globals__
    loads = [each for each in _instructions(code) if re.search("LOAD_(FAST|DEREF|GLOBAL)", each.opname)]
    read = {name for each in loads for name in (each.argval if type(each.argval) is tuple else [each.argval])}
    unused = [name for name in code.co_varnames[: code.co_argcount] if name not in {*read, "rng"}]
    variables = [
        each.argval
        for each in loads
        if each.opname == "LOAD_GLOBAL" and isinstance(names.get(each.argval), Sized | Number)
    ]
    if not (unused and variables):
        return None
    return msg(
        "Your function reads the variable {variable}, and never its own argument {argument}.",
        variable=variables[0],
        argument=unused[0],
    )


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    for instruction in dis.get_instructions(code):
        yield from (
            _instructions(instruction.argval) if isinstance(instruction.argval, CodeType) else [instruction]
        )


def _watched(answer: Any) -> Any:
    if answer is ...:
        raise _Untouched(_DOTS)
    if not callable(answer):
        return answer

    @wraps(answer)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            result = answer(*args, **kwargs)
        except NotImplementedError:
            raise _Untouched(_STUB) from None
        if result is ...:
            raise _Untouched(_DOTS)
        return result

    return call
