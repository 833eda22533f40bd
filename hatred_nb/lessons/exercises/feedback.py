"""What an exercise says to a student."""

from dataclasses import dataclass
from html import escape
from textwrap import fill

from hatred_nb.i18n import Phrase, say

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


class WrongAnswer(AssertionError):
    """Fails a grader's cell."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of the traceback, which would bury the feedback and print hidden tests.

        nbgrader's page of feedback cuts a long line off, so the lines are short.
        """
        return [fill(line, 90, break_on_hyphens=False) for line in str(self).splitlines()]
