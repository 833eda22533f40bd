"""An exercise: a check that says what is wrong, a hint, and a solution."""

import ast
import dis
import inspect
import linecache
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from contextlib import redirect_stderr
from functools import wraps
from importlib import import_module
from numbers import Number, Real
from textwrap import dedent
from types import CodeType
from typing import Any

from hatred_nb.i18n import HatredError, Phrase, msg, one_after_another, quoted
from hatred_nb.lessons.exercises.expected import Cases, Value, pairs
from hatred_nb.lessons.exercises.feedback import Feedback, WrongAnswer

Judge = Callable[[Any], Phrase | str | bool | None]
Pairs = Iterable[tuple[Any, Any]] | Mapping[Any, Any]

_DOTS = msg("Put your answer in place of the three dots.")
_STUB = msg("Put your code in place of raise NotImplementedError().")


class _Untouched(BaseException):
    """Passes through whatever a judge uses to catch a student's errors."""


class Exercise:
    """A task that checks its answers. Say what is right with ``answer``, ``cases`` or ``judge``.

    ``answer`` is the right value. ``cases`` are pairs of a function's arguments and its right result.
    Numbers may be off by ``tolerance``. ``mistakes`` are pairs of a wrong value, or a wrong function, and
    what to say about it. ``judge`` takes an answer that has passed those, and returns what is wrong or None.

    ``solution`` is code, and ``defines`` is the name in it that holds the answer, if that is not the last.
    With ``answer`` or ``cases``, a solution that does not pass is refused.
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
        with redirect_stderr(
            sys.stdout
        ):  # nbgrader gives no marks to a cell that writes so much as a warning
            feedback = self.check(answer)
        if not feedback:
            raise WrongAnswer(repr(feedback))

    def or_solution(self, answer: Any) -> Any:
        """The answer if it is right, and otherwise the solution's, so that a notebook can go on with it."""
        if self.check(answer):
            return answer
        if not self._solution:
            raise HatredError(msg("No solution is given."))
        print(msg("Until your {name} is right, the solution stands in for it.", name=self._defines))
        return self._solved()

    def hint(self) -> Feedback:
        return (
            Feedback("note", msg("Hint:"), self._hint)
            if self._hint
            else Feedback("note", msg("There is no hint."))
        )

    def solution(self) -> Feedback:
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
    """``answer`` if the code sets it, or else the last name that it defines."""
    names = []
    for node in ast.parse(code).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign):
            names += [target.id for target in node.targets if isinstance(target, ast.Name)]
    return names[-1] if names and "answer" not in names else "answer"


def _line_of(error: BaseException, answer: Any) -> list[Phrase]:
    """The deepest line of the student's own, in whichever cell it stands."""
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
    """Notes a function that ignores an argument and reads a variable of the notebook. A bot may ignore rng."""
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
