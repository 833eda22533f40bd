"""All that a host gives its screen."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from hatred_nb.jobs import InThisThread, Runner
from hatred_nb.screens.elements import Download
from hatred_nb.screens.memory import Memory
from hatred_nb.screens.settings import Settings


@dataclass(frozen=True)
class Context:
    """A screen draws itself again when it is told to. Whoever makes it sees to that when the settings change."""

    show: Callable[[Any], None] = lambda state: None
    offer: Callable[[Download], None] = lambda download: None  # a file that took a job to make
    settings: Settings = field(default_factory=Settings)
    memory: Memory = field(default_factory=Memory)
    runner: Runner = field(default_factory=InThisThread)
    opens_lessons: bool = False  # whether OpenLesson can be asked, as it can anywhere on the site
    has_header: bool = False  # which has the choice of language
    # Numbers for what may be clicked. A move must carry the latest, so that a stale click does nothing.
    revisions: Iterator[int] = field(default_factory=lambda: count(1))
