"""What a host gives to a screen: the viewer's settings and storage, and the means to show states and run jobs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal, Protocol, TypeVar

from hatred_nb.browser_storage import Storage
from hatred_nb.i18n import HatredError, Phrase, language_or_default, msg, quoted
from hatred_nb.jobs import InThisThread, Job, Runner, Task
from hatred_nb.screens.protocol import Answer, Download, Request
from hatred_nb.signals import Signal

SLOWEST_PACE = 4


class SetLanguage(Request, do="lang"):
    value: Literal["en", "ru"]


def checked_pace(value: object) -> float:
    if isinstance(value, int | float) and 0 <= value <= SLOWEST_PACE:
        return float(value)
    raise HatredError(
        msg(
            "pace must be a number from 0 to {slowest}, not {value}.",
            slowest=SLOWEST_PACE,
            value=quoted(value),
        )
    )


class Settings:
    """A viewer's language, pace and tutor. ``pace`` scales the pauses: 1 is normal, 2 twice as long, and 0 none."""

    def __init__(self, lang: str | None = None, pace: float = 1, tutor: bool = False) -> None:
        self.lang, self.pace, self.tutor = language_or_default(lang), checked_pace(pace), bool(tutor)
        self.changed = Signal()

    def change(
        self, *, lang: str | None = None, pace: float | None = None, tutor: bool | None = None
    ) -> None:
        before = self.lang, self.pace, self.tutor
        after = (
            language_or_default(lang or self.lang),
            self.pace if pace is None else checked_pace(pace),
            self.tutor if tutor is None else tutor,
        )
        if after != before:
            self.lang, self.pace, self.tutor = after
            self.changed.emit()


T = TypeVar("T")


OrElse = Callable[[Phrase], Answer | None]


def refusal(problem: Phrase) -> Answer:
    return Answer(problem, refused=True)


class WaitFor(Protocol):
    """Runs a job and then calls ``then`` with its result, or ``or_else`` with its error.

    The current request is answered only then, and the page's later requests wait behind it.
    """

    def __call__(
        self, job: Job[T], then: Callable[[T], Answer | None], or_else: OrElse = refusal
    ) -> Answer | None: ...


def start_job(
    runner: Runner, job: Job[T], then: Callable[[T], Answer | None], or_else: OrElse
) -> tuple[Task[T], Callable[[], Answer | None]]:
    """Starts the job. Returns its task, and the function to call once the task has ended."""
    results: list[T] = []
    runner.start(task := Task(job, results.append, lambda: None))
    return task, lambda: or_else(task.problem) if task.problem else then(results[0])


def _run_now(job: Job[T], then: Callable[[T], Answer | None], or_else: OrElse = refusal) -> Answer | None:
    return start_job(InThisThread(), job, then, or_else)[1]()


@dataclass(frozen=True)
class Context:
    """The services that a host gives a screen. ``show`` sends a state to the page, and ``offer`` a file to download."""

    show: Callable[[Any], None] = lambda state: None
    offer: Callable[[Download], None] = lambda download: None  # for a file that a job makes after the answer
    settings: Settings = field(default_factory=Settings)
    storage: Storage = field(default_factory=Storage)
    runner: Runner = field(default_factory=InThisThread)
    wait_for: WaitFor = _run_now
    max_moves: int | None = None  # the most moves in a saved game that is opened here
    opens_lessons: bool = False  # whether OpenLesson can be asked, as it can anywhere on the site
    has_header: bool = False  # whether the page has a header, with its own choice of language
    is_pupil: bool = False  # whether the visitor is signed in to a class, whose server keeps her storage
    # Counts revisions of the table. A move request must carry the latest number, so that a stale click does nothing.
    revisions: Iterator[int] = field(default_factory=lambda: count(1))
