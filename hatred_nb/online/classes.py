"""A class and its pupils, as the server stores them. Every change is written to the store before it takes effect."""

import secrets
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple

from hatred_nb.browser_storage import Storage
from hatred_nb.i18n import HatredError, Phrase, msg
from hatred_nb.jobs import Runner
from hatred_nb.lessons.lesson import BaseStep, Lesson
from hatred_nb.lessons.marks import Marks, migrated_items
from hatred_nb.names import checked_name
from hatred_nb.online.store import DamagedRecord, Item, Store, StoreError, from_record
from hatred_nb.online.tables import SharedTable, tick_table
from hatred_nb.signals import Signal

STUCK_TRIES, STUCK_SECONDS = 3, 180


@dataclass
class PupilRecord:
    """What is stored about a pupil, apart from the items in ``Pupil.storage``."""

    name: str
    code: str  # the pupil's secret
    number: int  # the pupil's place in the order of joining
    followed: int = 0  # the number of the last task that the pupil's page was sent to
    # Games won and played, in rounds that have ended.
    paired: list[int] = field(default_factory=lambda: [0, 0])


class Activity(NamedTuple):
    """What a pupil's page shows now, for the teacher. It is never stored."""

    words: Phrase | str
    step: BaseStep | None = None
    picture: Callable[[str], str] | None = None  # takes a language, and returns SVG


class Pupil:
    """One pupil: the stored record, the stored items (games and lesson marks), and the open pages."""

    def __init__(self, key: str, record: PupilRecord, items: dict[str, object]) -> None:
        self.key, self.record = key, record
        self.storage = Storage()
        self.storage.load(items)
        self.damaged_items = {name for name, value in items.items() if value is None}
        self.marks = Marks(self.storage)
        self.pages = 0
        self.activity: Activity | None = None
        self._since = time.monotonic()

    def set_activity(self, activity: Activity) -> None:
        if _step_key(activity) != _step_key(self.activity):
            self._since = time.monotonic()
        self.activity = activity

    @property
    def step(self) -> BaseStep | None:
        return self.activity.step if self.pages and self.activity else None

    @property
    def is_stuck(self) -> bool:
        """Whether the pupil has failed several tries at an unsolved step, or spent minutes on one that is not a
        whole game.
        """
        if not self.step or self.marks.of_step(self.step):
            return False
        is_slow = time.monotonic() - self._since > STUCK_SECONDS and not self.step.coached
        return is_slow or self.marks.failures(self.step) >= STUCK_TRIES


def _step_key(activity: Activity | None) -> str | None:
    return activity.step.key if activity and activity.step else None


MAX_PUPILS = 200
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # the characters of a code, without those that look alike
# Maps Cyrillic letters to the Latin ones that they look like.
_LOOKALIKES = str.maketrans("авекмнрстух", "abekmhpctyx")


def new_code(length: int = 10) -> str:
    """Returns a random secret that is easy to read off a screen and type."""
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def is_code(typed: object, code: str) -> bool:
    plain = "".join(filter(str.isalnum, str(typed)[:100].lower().translate(_LOOKALIKES)))
    return secrets.compare_digest(plain.encode(errors="replace"), code.encode())


@dataclass(frozen=True)
class ClassRecord:
    """What is stored about the class itself. ``link``, ``projector`` and ``teacher`` are the secrets in its three links."""

    title: str
    # The class's id, which never changes and is no secret.
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    link: str = field(default_factory=lambda: new_code(8))
    projector: str = field(default_factory=lambda: new_code(16))
    teacher: str = field(default_factory=lambda: new_code(26))
    is_open: bool = True
    hides_names: bool = False
    joined: int = 0
    tasks: int = 0  # how many tasks have been set
    task: Literal["lesson", "deal", "pairs"] | None = None  # the current task
    lesson: str | None = None
    deal: str | None = None  # the last game that everyone was dealt, as a saved game


def _read_pupil_record(stored: object) -> PupilRecord:
    record = from_record(PupilRecord, stored)
    if len(record.paired) != 2:
        raise DamagedRecord
    return record


class Classroom:
    """A class, loaded by its title or else created. A damaged pupil or table is skipped, and stays in the store."""

    def __init__(self, title: str, store: Store, runner: Runner) -> None:
        self.store, self.runner = store, runner
        self.changed = Signal()  # emitted when pupils' pages must be updated
        self.ticked = Signal()  # emitted twice a second, for the teacher's page and the projector
        self.is_deleted = False
        title = checked_name(title)
        self._name = title.casefold()
        stored = store.read("class", "", self._name)
        self.record = from_record(ClassRecord, stored[self._name]) if stored else ClassRecord(title)
        if not stored:
            self.save()
        key = self.record.key
        pupils, self.tables = list[Pupil](), list[SharedTable]()
        self.damaged_pupils = self.damaged_tables = 0
        for name, record in store.read("pupil", key).items():
            try:
                pupils.append(Pupil(name, _read_pupil_record(record), store.read("item", f"{key}/{name}")))
            except DamagedRecord:
                self.damaged_pupils += 1
        self.pupils = {pupil.key: pupil for pupil in sorted(pupils, key=lambda pupil: pupil.record.number)}
        for name, record in store.read("table", key).items():
            try:
                self.tables.append(SharedTable(name, key, record, store, runner))
            except DamagedRecord:
                self.damaged_tables += 1
        for table in self.tables:
            table.resume()

    def save(self, *items: Item, **changes: Any) -> None:
        """Stores changes to the class's record, in one transaction with any other items. The caller emits ``changed``."""
        record = replace(self.record, **changes)
        self.store.write(Item("class", "", self._name, asdict(record)), *items)
        self.record = record

    def change(self, **changes: Any) -> None:
        self.save(**changes)
        self.changed.emit()

    def pupil_item(self, pupil: Pupil, record: PupilRecord) -> Item:
        return Item("pupil", self.record.key, pupil.key, asdict(record))

    def save_pupil(self, pupil: Pupil, **changes: Any) -> None:
        record = replace(pupil.record, **changes)
        self.store.write(self.pupil_item(pupil, record))
        pupil.record = record

    def join(self, name: str) -> Pupil:
        if not self.record.is_open:
            raise HatredError(msg("This class is closed to newcomers. Ask your teacher to open it."))
        if len(self.pupils) >= MAX_PUPILS:
            raise HatredError(msg("This class has {count} pupils, which is its limit.", count=MAX_PUPILS))
        pupil = Pupil(
            secrets.token_hex(8), PupilRecord(checked_name(name), new_code(), self.record.joined + 1), {}
        )
        self.save(self.pupil_item(pupil, pupil.record), joined=pupil.record.number)
        self.pupils[pupil.key] = pupil
        return pupil

    def find(self, code: object) -> Pupil | None:
        return next((pupil for pupil in self.pupils.values() if is_code(code, pupil.record.code)), None)

    def keep(self, pupil: Pupil, items: Mapping[str, object]) -> None:
        owner = f"{self.record.key}/{pupil.key}"
        self.store.write(*(Item("item", owner, name, value) for name, value in items.items()))
        pupil.damaged_items -= items.keys()
        pupil.storage.load(items)

    def migrate_marks(self, own_lessons: Sequence[Lesson]) -> None:
        """Converts every pupil's old marks now, so that a lesson can be edited before absent pupils come back."""
        for pupil in self.pupils.values():
            if items := migrated_items(pupil.storage, own_lessons):
                with suppress(StoreError):  # if this fails, the pupil's page converts them later
                    self.keep(pupil, items)

    def table_of(self, pupil: Pupil) -> SharedTable | None:
        return next((table for table in self.tables if table.seat_of(pupil.key) is not None), None)

    def rename(self, pupil: Pupil, name: str) -> None:
        self.save_pupil(pupil, name=checked_name(name))
        if table := self.table_of(pupil):
            table.rename(table.seat_of(pupil.key) or 0, pupil.record.name)
        self.changed.emit()

    def remove(self, pupil: Pupil) -> None:
        key = self.record.key
        if table := self.table_of(pupil):
            table.give_up_seat(table.seat_of(pupil.key) or 0)
        self.store.write(Item("pupil", key, pupil.key, None), dropping=f"{key}/{pupil.key}")
        del self.pupils[pupil.key]
        self.changed.emit()

    def close_tables(self) -> None:
        for table in self.tables:
            table.stop()
        self.tables, self.damaged_tables = [], 0

    def delete(self) -> None:
        self.store.write(Item("class", "", self._name, None), dropping=self.record.key)
        self.close_tables()
        self.pupils, self.is_deleted = {}, True
        self.changed.emit()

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

    def tick(self) -> None:
        for table in self.tables:
            tick_table(table)
        self.ticked.emit()
