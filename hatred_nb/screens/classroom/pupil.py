"""One pupil: what the server keeps of them, and where they are now."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from hatred_nb.lessons.lesson import Task
from hatred_nb.screens.learn.marks import Marks
from hatred_nb.screens.memory import Memory
from hatred_nb.screens.protocol import Text

STUCK_TRIES, STUCK_SECONDS = 3, 180


@dataclass
class Enrolment:
    """What is stored of a pupil, besides the items that a browser would keep."""

    name: str
    code: str  # the pupil's secret
    number: int  # in the order of joining
    followed: int = 0  # the last task that has taken the pupil's page to it
    paired: list[int] = field(
        default_factory=lambda: [0, 0]
    )  # games won and played, in rounds that have ended


class Place(NamedTuple):
    words: Text
    step: Task | None = None
    picture: Callable[[str], str] | None = None  # given a language


class Pupil:
    def __init__(self, key: str, enrolment: Enrolment, items: dict[str, object]) -> None:
        self.key, self.enrolment = key, enrolment
        self.memory = Memory()
        self.memory.hear(items)
        self.damaged_items = {name for name, value in items.items() if value is None}
        self.marks = Marks(self.memory)
        self.pages = 0
        self.place: Place | None = None
        self._since = time.monotonic()

    def be_at(self, place: Place) -> None:
        if _step_key(place) != _step_key(self.place):
            self._since = time.monotonic()
        self.place = place

    @property
    def step(self) -> Task | None:
        return self.place.step if self.pages and self.place else None

    @property
    def is_stuck(self) -> bool:
        """At an unsolved step, after several failed tries, or for minutes unless the step is a whole game."""
        if not self.step or self.marks.of_step(self.step):
            return False
        is_slow = time.monotonic() - self._since > STUCK_SECONDS and not self.step.coached
        return is_slow or self.marks.failures(self.step) >= STUCK_TRIES


def _step_key(place: Place | None) -> str | None:
    return place.step.key if place and place.step else None
