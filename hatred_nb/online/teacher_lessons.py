"""The lessons that the teacher writes on her page, as the server stores them."""

import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import count

from hatred_nb.i18n import HatredError
from hatred_nb.lessons.courses import OUR_LESSONS
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.lessons.lesson_text import MAX_LESSONS, Draft, lesson_from, too_many_lessons, write_drafts
from hatred_nb.online.store import DamagedRecord, Item, Store, StoreError, from_record
from hatred_nb.signals import Signal

_KIND, _OWNER = "lesson", "lessons"


@dataclass(frozen=True)
class WrittenLesson:
    """The draft that the teacher is editing, and the version of it that pupils see, if she has published one."""

    draft: Draft
    published: Draft | None = None

    @property
    def is_up_to_date(self) -> bool:
        return self.published is not None and write_drafts([self.published]) == write_drafts([self.draft])

    @staticmethod
    def from_record(record: object) -> "WrittenLesson":
        if not isinstance(record, dict):
            raise DamagedRecord
        published = None if record.get("published") is None else from_record(Draft, record["published"])
        draft = from_record(Draft, record.get("draft"))
        if any(
            step.get("kind") not in ("step", "question")
            for each in (draft, published or draft)
            for step in each.steps
        ):
            raise DamagedRecord
        return WrittenLesson(draft, published)


class TeacherLessons:
    """Owns the written lessons. ``from_file`` returns those of ``--lessons``. Nothing changes unless it is stored."""

    def __init__(self, store: Store, from_file: Callable[[], Sequence[Lesson]] = tuple) -> None:
        self._store, self._from_file = store, from_file
        self._published: dict[str, Lesson] = {}
        self.damaged = 0  # how many records cannot be read
        self.changed = Signal()

    @cached_property
    def written(self) -> dict[str, WrittenLesson]:
        """The lessons by key, oldest first. They are read at the first use."""
        found = {}
        for key, record in sorted(self._store.read(_KIND, _OWNER).items()):
            try:
                written = WrittenLesson.from_record(record)
                if written.published:
                    self._published[key] = lesson_from(written.published)
                found[key] = written
            except HatredError:
                self.damaged += 1
        return found

    def lessons(self) -> list[Lesson]:
        """Returns what pupils see. A published lesson takes the place of the file's lesson of the same name."""
        published = []
        with suppress(StoreError):  # the front page works without the store
            published = [self._published[key] for key in self.written if key in self._published]
        return list({lesson.name: lesson for lesson in (*self._from_file(), *published)}.values())

    def add(self, drafts: Sequence[Draft]) -> str:
        """Stores new drafts, and returns the first one's key."""
        if len(self.written) + len(drafts) > MAX_LESSONS:
            raise too_many_lessons()
        start = f"{int(time.time() * 1000):015}-{secrets.token_hex(2)}"
        added = {f"{start}-{index:03}": WrittenLesson(draft) for index, draft in enumerate(drafts)}
        self._write(added)
        return next(iter(added))

    def save(self, key: str, draft: Draft) -> None:
        self._write({key: replace(self.written[key], draft=draft)})

    def publish(self, key: str) -> None:
        """Lets pupils see the draft. Its name is fixed the first time, so that links and assignments keep working."""
        written = self.written[key]
        lesson = lesson_from(written.draft)
        if written.published is None:
            lesson.name = self._free_name(lesson.name)
        draft = replace(written.draft, name=lesson.name)
        self._write({key: WrittenLesson(draft, draft)}, published={key: lesson})

    def _free_name(self, wanted: str) -> str:
        taken = {*OUR_LESSONS, *(lesson.name for lesson in self.lessons())}
        names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
        return next(name for name in names if name not in taken)

    def delete(self, key: str) -> None:
        self._store.write(Item(_KIND, _OWNER, key, None))
        self.written.pop(key)
        self._published.pop(key, None)
        self.changed.emit()

    def _write(self, changed: dict[str, WrittenLesson], published: dict[str, Lesson] | None = None) -> None:
        self._store.write(*(Item(_KIND, _OWNER, key, asdict(written)) for key, written in changed.items()))
        self.written.update(changed)
        self._published.update(published or {})
        self.changed.emit()
