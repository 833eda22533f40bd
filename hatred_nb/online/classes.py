"""The teacher's classes and their lists of pupils. A change is stored before it takes effect."""

import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from hatred_nb.grading.gradebooks import Student
from hatred_nb.i18n import HatredError, Phrase, msg
from hatred_nb.jobs import Runner
from hatred_nb.lessons.courses import OUR_LESSONS
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.lessons.marks import migrated_items
from hatred_nb.names import checked_name
from hatred_nb.online.assignments import Assignment
from hatred_nb.online.coursework import Coursework, Lessons
from hatred_nb.online.pupils import Pupil, PupilRecord, is_code, name_key, new_code
from hatred_nb.online.store import Item, Store, StoreError
from hatred_nb.signals import Signal

MAX_CLASSES, MAX_PUPILS = 100, 200
CLOSED = msg("To come in, type your personal code. If you have none, ask your teacher.")


@dataclass(frozen=True)
class ClassRecord:
    """What is stored about the class itself. ``link`` and ``projector`` are the secrets in its two links."""

    title: str
    link: str = field(default_factory=lambda: new_code(8))
    projector: str = field(default_factory=lambda: new_code(16))
    earlier_links: list[str] = field(default_factory=list)  # these still let in those who have joined
    is_open: bool = True
    is_archived: bool = False
    hides_names: bool = False
    joined: int = 0
    calls: int = 0  # how many times "Do this now" has been pressed
    now: str | None = None  # the assignment that it was last pressed for
    projected: str | None = None  # the assignment on the projector, or None for the link
    revealed: str | None = None  # the key of its question whose answers the projector shows
    shows_answer: bool = False  # whether the projector sets the right answer beside them


class Classroom:
    """One class. A damaged pupil is skipped, and stays in the store."""

    def __init__(self, key: str, record: ClassRecord, store: Store, runner: Runner, lessons: Lessons) -> None:
        self.key, self.record, self._store = key, record, store
        self.changed = Signal()  # emitted when pupils' pages must be updated
        self.is_deleted = False
        records, self.damaged_pupils = store.read_records(PupilRecord, "pupil", key)
        self.pupils = {
            name: Pupil(name, records[name], store.read("item", f"{key}/{name}"))
            for name in sorted(records, key=lambda name: records[name].number)
        }
        self.coursework = Coursework(key, self.pupils, store, runner, lessons, self.changed)

    def save(self, *items: Item, **changes: Any) -> None:
        """Stores changes to the class's record, in one transaction with any other items."""
        record = replace(self.record, **changes)
        self._store.write(Item("class", "", self.key, record), *items)
        self.record = record

    def change(self, **changes: Any) -> None:
        self.save(**changes)
        self.changed.emit()

    def replace_links(self) -> None:
        fresh, earlier = ClassRecord(""), [*self.record.earlier_links, self.record.link]
        self.change(link=fresh.link, projector=fresh.projector, earlier_links=earlier)

    def send_everybody_to(self, assignment: Assignment) -> None:
        key = assignment.key
        self.change(calls=self.record.calls + 1, now=key, projected=key, revealed=None)

    @property
    def current_assignment(self) -> Assignment | None:
        """The assignment that the class was last sent to, while it is open."""
        assignment = self.coursework.assignments.get(self.record.now or "")
        return assignment if assignment and not assignment.is_closed else None

    def _save_pupils(self, records: dict[str, PupilRecord], **changes: Any) -> None:
        """Stores new and changed pupils by their keys."""
        if len(self.pupils.keys() | records.keys()) > MAX_PUPILS:
            raise HatredError(msg("A class can have up to {count} pupils.", count=MAX_PUPILS))
        joined = max([self.record.joined, *(record.number for record in records.values())])
        self.save(*(Item("pupil", self.key, *each) for each in records.items()), joined=joined, **changes)
        for key, record in records.items():
            self.pupils.setdefault(key, Pupil(key, record, {})).record = record

    def save_pupil(self, pupil: Pupil, **changes: Any) -> None:
        self._save_pupils({pupil.key: replace(pupil.record, **changes)})

    def _namesakes(self, name: str) -> list[Pupil]:
        wanted = name_key(name)
        return [pupil for pupil in self.pupils.values() if name_key(pupil.record.name) == wanted]

    def join(self, name: str) -> Pupil:
        if not self.record.is_open:
            raise HatredError(CLOSED)
        if self._namesakes(name := checked_name(name)):
            raise HatredError(
                msg("That name is taken. If it is you, type your code. If not, add a letter of your surname.")
            )
        key = secrets.token_hex(8)
        self._save_pupils({key: PupilRecord(name, new_code(), self.record.joined + 1)})
        return self.pupils[key]

    def add_list(self, students: Sequence[Student]) -> int:
        """Adds those who are not in the class yet, and closes it to newcomers. Returns how many were added.

        A pupil who is there already keeps her work. She is recognised by her id on the course site, or else by
        her name, unless that leaves it unclear whose id she should get.
        """
        unmatched = {key: pupil.record for key, pupil in self.pupils.items()}
        keys = {key: name_key(record.name) for key, record in unmatched.items()}
        listed = Counter(name_key(student.name) for student in students)
        records, added = dict[str, PupilRecord](), 0
        for name, site, site_id in students:
            wanted = name_key(name)
            found = [key for key in unmatched if keys[key] == wanted]
            if site:
                found = [key for key in found if unmatched[key].site != site]
                same_id = [
                    key for key, old in unmatched.items() if (old.site, old.site_id) == (site, site_id)
                ]
                found = same_id or (found if len(found) == listed[wanted] == 1 else [])
            if found:
                key, record = found[0], unmatched.pop(found[0])
            else:
                added += 1
                key, record = secrets.token_hex(8), PupilRecord(name, new_code(), self.record.joined + added)
            records[key] = replace(record, site=site, site_id=site_id) if site else record
        self._save_pupils(records, is_open=False)
        self.changed.emit()
        return added

    def unused_entries(self) -> list[Pupil]:
        """Returns the pupils from a list who have never signed in."""
        return [pupil for pupil in self.pupils.values() if not pupil.has_signed_in]

    def merge(self, pupil: Pupil, entry: Pupil) -> None:
        """Gives a pupil the name and the id of an unused entry on the list, and removes that entry."""
        listed = entry.record
        record = replace(pupil.record, name=listed.name, site=listed.site, site_id=listed.site_id)
        self.coursework.erase(
            entry, Item("pupil", self.key, entry.key, None), Item("pupil", self.key, pupil.key, record)
        )
        pupil.record = record
        del self.pupils[entry.key]
        self.changed.emit()

    def find(self, code: object) -> Pupil | None:
        return next((pupil for pupil in self.pupils.values() if is_code(code, pupil.record.code)), None)

    def change_pupil(self, pupil: Pupil, **changes: Any) -> None:
        self.save_pupil(pupil, **changes)
        self.changed.emit()

    def remove(self, pupil: Pupil) -> None:
        self.coursework.erase(pupil, Item("pupil", self.key, pupil.key, None))
        del self.pupils[pupil.key]
        self.changed.emit()

    def follow_lessons(self, own: Sequence[Lesson]) -> None:
        """Brings the marks up to date with the teacher's lessons, for absent pupils too."""
        for pupil in self.pupils.values():
            if items := migrated_items(pupil.storage, own):
                self._store.write(*(Item("item", f"{self.key}/{pupil.key}", *each) for each in items.items()))
                pupil.take_items(items)
        self.coursework.follow_lessons()

    def names(self, *, may_hide: bool = True) -> dict[str, Phrase | str]:
        """Returns each pupil's display name by key. Equal names are numbered in the order of joining."""
        names, seen = dict[str, Phrase | str](), Counter[str]()
        for key, pupil in self.pupils.items():
            name = pupil.record.name
            seen[name.casefold()] += 1
            if may_hide and self.record.hides_names:
                names[key] = msg("Pupil {number}", number=pupil.record.number)
            else:
                names[key] = name if seen[name.casefold()] == 1 else f"{name} ({seen[name.casefold()]})"
        return names


@dataclass(frozen=True)
class TeacherRecord:
    codes: list[str]  # the secret in the teacher's link, and then those that version 1 gave her other classes


class ClassRegistry:
    """All the classes of the server's one teacher. A damaged class is skipped, and stays in the store."""

    def __init__(self, store: Store, runner: Runner, own_lessons: Callable[[], Sequence[Lesson]]) -> None:
        self.store, self._runner, self.own_lessons = store, runner, own_lessons
        # The functions that refresh the open teachers' pages and projectors. The server calls each every second.
        self.watchers: list[Callable[[], None]] = []
        teachers, _ = store.read_records(TeacherRecord, "teacher", "")
        self._codes = teachers["link"].codes if teachers else []
        records, self.damaged = store.read_records(ClassRecord, "class", "")
        self.classes = {
            key: Classroom(key, record, store, runner, self.lessons) for key, record in records.items()
        }
        self._followed: list[Lesson] | None = None  # the teacher's lessons that the marks are up to date with
        self._follow_lessons()

    def lessons(self) -> dict[str, Lesson]:
        return {lesson.name: lesson for lesson in self.own_lessons()} | OUR_LESSONS

    def _follow_lessons(self) -> None:
        if (own := list(self.own_lessons())) != self._followed:
            with suppress(StoreError):  # it is tried again at the next tick
                for classroom in self.classes.values():
                    classroom.follow_lessons(own)
                self._followed = own

    def teacher_code(self) -> str:
        return self._codes[0] if self._codes else self.replace_teacher_code()

    def replace_teacher_code(self) -> str:
        record = TeacherRecord([new_code(26)])
        self.store.write(Item("teacher", "", "link", record))
        self._codes = record.codes
        return self._codes[0]

    def is_teacher(self, code: object) -> bool:
        return any(is_code(code, each) for each in self._codes)

    def titled(self, title: str) -> Classroom | None:
        wanted = checked_name(title).casefold()
        return next((each for each in self.classes.values() if each.record.title.casefold() == wanted), None)

    def at_link(self, link: str) -> Classroom | None:
        for classroom in self.classes.values():
            if any(is_code(link, each) for each in (classroom.record.link, *classroom.record.earlier_links)):
                return classroom
        return None

    def on_projector(self, code: str) -> Classroom | None:
        return next((each for each in self.classes.values() if is_code(code, each.record.projector)), None)

    def _free_title(self, title: str, classroom: Classroom | None = None) -> str:
        if self.titled(title) not in (None, classroom):
            raise HatredError(msg("There is a class of that name already."))
        return checked_name(title)

    def create(self, title: str) -> Classroom:
        if len(self.classes) >= MAX_CLASSES:
            raise HatredError(msg("A server can have up to {count} classes.", count=MAX_CLASSES))
        record = ClassRecord(self._free_title(title))
        classroom = Classroom(secrets.token_hex(8), record, self.store, self._runner, self.lessons)
        classroom.save()
        self.classes[classroom.key] = classroom
        return classroom

    def resume_or_create(self, title: str) -> Classroom | None:
        """Returns the class of this title. None is made while a class is damaged, since it may be that one."""
        classroom = self.titled(title) or (None if self.damaged else self.create(title))
        if classroom and classroom.record.is_archived:
            classroom.change(is_archived=False)
        return classroom

    def rename(self, classroom: Classroom, title: str) -> None:
        classroom.change(title=self._free_title(title, classroom))

    def delete(self, classroom: Classroom) -> None:
        self.store.write(Item("class", "", classroom.key, None), dropping=classroom.key)
        del self.classes[classroom.key]
        classroom.coursework.stop_games()
        classroom.pupils.clear()
        classroom.is_deleted = True
        classroom.changed.emit()

    def tick(self) -> None:
        self._follow_lessons()
        for classroom in self.classes.values():
            classroom.coursework.tick()
