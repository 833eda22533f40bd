"""Chooses the screen for each kind of page."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from hatred_nb.i18n import msg, say
from hatred_nb.jobs import Runner
from hatred_nb.lessons.own_lessons import served_lessons
from hatred_nb.online.classes import Classroom
from hatred_nb.online.store import DamagedRecord, Store
from hatred_nb.online.tables import TableRegistry
from hatred_nb.online.teacher_lessons import TeacherLessons
from hatred_nb.screens.classroom.projector import ProjectorPage
from hatred_nb.screens.classroom.pupil_page import NO_CLASS, PupilPage
from hatred_nb.screens.classroom.teacher_page import TeacherPage
from hatred_nb.screens.context import Context
from hatred_nb.screens.friends.page import TablePage
from hatred_nb.screens.friends.state import room
from hatred_nb.screens.protocol import Screen
from hatred_nb.screens.site.custom_game import Friends
from hatred_nb.screens.site.screen import SiteScreen
from hatred_nb.screens.site.state import FRONT_PAGE_LABELS, NoticePage
from hatred_nb.server.links import ServerLinks

FRONT_PAGE = ""  # the front page's kind, since its address has none

_DAMAGED_CLASS = msg(
    "The stored record of this class is damaged, and has been left as it is. "
    "Put back a copy of the data folder, or start a class under another name."
)


class PageScreen(Screen, Protocol):
    def close(self) -> None: ...


class Router:
    """Holds the store, the shared tables and the class, and creates a screen for each socket."""

    def __init__(self, data: Path, links: ServerLinks, class_title: str | None, runner: Runner) -> None:
        self.links, self.store, self.runner = links, Store(data), runner
        self.lessons = TeacherLessons(self.store, served_lessons)
        self.registry = TableRegistry(self.store, runner)
        self.classroom: Classroom | None = None
        self._is_class_damaged = False
        try:
            self.classroom = None if class_title is None else Classroom(class_title, self.store, runner)
        except DamagedRecord:
            self._is_class_damaged = True
        if self.classroom:
            self.classroom.migrate_marks(served_lessons())

    def screen(self, kind: str, name: str, context: Context, origin: str | None) -> PageScreen:
        links, classroom = self.links.seen_from(origin), self.classroom
        if kind == FRONT_PAGE:
            return SiteScreen(context, self.lessons.lessons, Friends(links.base), labels=FRONT_PAGE_LABELS)
        if kind == "table":
            return TablePage(context, self.registry, links, name)
        if self._is_class_damaged:
            return NoticePage(context, room(msg("The class cannot be opened"), _DAMAGED_CLASS), links.base)
        if classroom is None:
            return NoticePage(context, NO_CLASS, links.base)
        if kind == "class":
            return PupilPage(context, classroom, links, name, served_lessons)
        if kind == "projector":
            return ProjectorPage(context, classroom, links, name)
        return TeacherPage(context, classroom, links, served_lessons)

    def announcement(self) -> Iterator[str]:
        if self._is_class_damaged:
            yield f"{self.store.path}: {_DAMAGED_CLASS}"
        if self.classroom:
            record = self.classroom.record
            invitation = self.links.invitation(f"class/{record.link}")
            yield f"Pupils: {invitation['link']}"
            yield f"Teacher: {self.links.root}teacher#key={record.teacher}"
            if invitation["warning"]:
                yield say(invitation["warning"])

    def tick(self) -> None:
        self.registry.tick()
        if self.classroom:
            self.classroom.tick()

    def close(self) -> None:
        self.store.close()
