"""What is stored of an assignment."""

from dataclasses import dataclass, field
from typing import Literal

# A "tally" has the totals of the paired games that version 1 of the store counted. No new one is ever set.
AssignmentKind = Literal["lessons", "deal", "pairs", "tally"]


@dataclass(frozen=True)
class Assignment:
    key: str
    number: int  # its place in the order of setting
    kind: AssignmentKind
    title: str  # empty only if it came from version 1
    maximum: int
    due: float | None = None
    is_closed: bool = False
    # The lessons by name, each with the number of steps that it had when it was set. That is its share of the maximum.
    lessons: dict[str, int] = field(default_factory=dict)
    steps: list[str] | None = None  # the keys of those steps
    rules: str = ""
    bot: str = ""
    deal: str | None = None  # the game that every pupil is given, as a saved game
