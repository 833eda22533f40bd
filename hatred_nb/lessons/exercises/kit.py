"""An exercise: a check that says what is wrong, a hint, and a solution."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from html import escape
from textwrap import dedent
from typing import Any

from hatred_nb.i18n import Phrase, msg, quoted, say

_COLOURS = {"right": "#1d8a58", "wrong": "#d2452f", "note": "#8a8f98"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """Shows itself at the end of a cell, and is true for a right answer."""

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
        return (
            f'<div style="border-left: 4px solid {_COLOURS[self.tone]}; padding: 4px 10px">'
            f"<b>{escape(say(self.title))}</b> {escape(say(self.text))}{code}</div>"
        )


class _Untouched(BaseException):
    """Passes through whatever a judge uses to catch a student's errors."""


class Exercise:
    """``judge`` returns what is wrong with an answer, or None.

    ``solution`` is code that sets the name ``defines``, which is the one that the notebook's cell checks.
    """

    def __init__(
        self,
        name: str,
        *,
        judge: Callable[[Any], Phrase | None],
        hint: Phrase,
        solution: str,
        defines: str = "answer",
    ) -> None:
        self.name = name
        self._judge, self._hint, self._solution = judge, hint, dedent(solution).strip()
        self._defines = defines

    def check(self, answer: object) -> Feedback:
        """Judge an answer. It never raises, and ``...`` (or a function that returns it) is no answer yet."""
        try:
            fault = self._judge(_watched(answer))
        except _Untouched:
            return Feedback("note", msg("Not tried yet."), msg("Put your answer in place of the three dots."))
        except Exception as error:
            fault = msg(
                "Your answer raised an error. {cause}", cause=quoted(f"{type(error).__name__}: {error}", 300)
            )
        return (
            Feedback("right", msg("Correct!")) if fault is None else Feedback("wrong", msg("Not yet."), fault)
        )

    def hint(self) -> Feedback:
        return Feedback("note", msg("Hint:"), self._hint)

    def solution(self) -> Feedback:
        return Feedback("note", msg("Solution:"), listing=self._solution, defines=self._defines)

    def __repr__(self) -> str:
        return f"<Exercise {self.name}: check(answer), hint(), solution()>"


def _watched(answer: Any) -> Any:
    if answer is ...:
        raise _Untouched
    if not callable(answer):
        return answer

    @wraps(answer)
    def call(*args: Any, **kwargs: Any) -> Any:
        result = answer(*args, **kwargs)
        if result is ...:
            raise _Untouched
        return result

    return call
