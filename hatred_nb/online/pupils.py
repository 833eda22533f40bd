"""A pupil: what the server stores of her, her open pages, and the codes and names by which she is known."""

import re
import secrets
import time
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hatred_nb.browser_storage import Storage
from hatred_nb.grading.gradebooks import Site
from hatred_nb.i18n import Phrase
from hatred_nb.lessons.lesson import BaseStep
from hatred_nb.lessons.marks import Marks
from hatred_nb.online.assignment_marks import Result
from hatred_nb.signals import Signal

STUCK_TRIES, STUCK_SECONDS = 3, 180
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # the characters of a code, without those that look alike
# Maps Cyrillic letters to the Latin ones that they look like.
_LOOKALIKES = str.maketrans("авеёкмнорстух", "abeekmhopctyx")


def new_code(length: int = 10) -> str:
    """Returns a random secret that is easy to read off a screen and type."""
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def is_code(typed: object, code: str) -> bool:
    plain = "".join(filter(str.isalnum, str(typed)[:100].lower().translate(_LOOKALIKES)))
    return secrets.compare_digest(plain.encode(errors="replace"), code.encode())


def spaced(code: str) -> str:
    return f"{code[:5]}-{code[5:]}".upper()


def name_key(name: str) -> str:
    """Returns what spellings of one name have in common, such as "Smith, Anna" and "anna smith"."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(_LOOKALIKES)
    return " ".join(sorted(re.findall(r"\w+", plain))) or plain


@dataclass(frozen=True)
class PupilRecord:
    """What is stored about a pupil, apart from her items and her results."""

    name: str
    code: str  # the pupil's secret
    number: int  # the pupil's place in the order of joining
    followed: int = 0  # the number of the last "Do this now" that her page has followed
    knows_code: bool = False  # whether she has typed her code, or said that she has noted it
    site: Site = ""  # the course site whose list she is on
    site_id: str = ""  # her user id in Canvas, or her email address in Moodle


class Activity(NamedTuple):
    """What a pupil's page shows now, for the teacher. It is never stored."""

    words: Phrase | str
    step: BaseStep | None = None
    picture: Callable[[str], str] | None = None  # takes a language, and returns SVG


class OpenPage:
    """One open page of a pupil. It works on its own copy of her items."""

    def __init__(self) -> None:
        self.storage = Storage()
        self.activity = Activity("")
        self._marks = Marks(self.storage)
        self._since, self._earlier_failures = 0.0, 0  # as they were when the page came to its step

    def set_activity(self, activity: Activity) -> None:
        if activity.step and activity.step is not self.activity.step:
            self._since, self._earlier_failures = time.monotonic(), self._marks.failures(activity.step)
        self.activity = activity

    @property
    def is_stuck(self) -> bool:
        """Whether, since the page came to an unsolved step, several tries have failed or minutes have passed."""
        step = self.activity.step
        if not step or self._marks.of_step(step):
            return False
        is_slow = time.monotonic() - self._since > STUCK_SECONDS and not step.coached
        return is_slow or self._marks.failures(step) - self._earlier_failures >= STUCK_TRIES


class Pupil:
    """``storage`` has what her browser would keep outside a class, and ``results`` are by the assignment's key."""

    def __init__(self, key: str, record: PupilRecord, items: dict[str, object]) -> None:
        self.key, self.record = key, record
        self.storage = Storage()
        self.storage.load(items)
        self.marks = Marks(self.storage)
        self.results: dict[str, Result] = {}
        self.changed = Signal()  # emitted when her list of assignments must be updated
        self.damaged = {name for name, value in items.items() if value is None}  # items and results
        self.pages: list[OpenPage] = []  # the one that she used last comes last

    def take_items(self, items: Mapping[str, object], source: Storage | None = None) -> None:
        """Takes items that have been stored, and copies them to her pages other than the one that they came from."""
        self.damaged -= items.keys()
        for storage in (self.storage, *(page.storage for page in self.pages)):
            if storage is not source:
                storage.load(items)

    @property
    def has_signed_in(self) -> bool:
        return "name" in self.storage.of("setting")

    @property
    def activity(self) -> Activity | None:
        return self.pages[-1].activity if self.pages else None

    @property
    def is_stuck(self) -> bool:
        return bool(self.pages) and self.pages[-1].is_stuck
