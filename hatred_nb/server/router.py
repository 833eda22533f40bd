"""Chooses the screen for each kind of page."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from hatred_nb.i18n import msg, say
from hatred_nb.jobs import Runner
from hatred_nb.lessons.own_lessons import served_lessons
from hatred_nb.online.classes import ClassRegistry
from hatred_nb.online.store import Store, StoreError
from hatred_nb.online.tables import TableRegistry
from hatred_nb.online.teacher_lessons import TeacherLessons
from hatred_nb.screens.classroom.projector import ProjectorPage
from hatred_nb.screens.classroom.pupil_page import NO_CLASS, PupilPage
from hatred_nb.screens.classroom.teacher_page import TeacherPage, damaged_classes
from hatred_nb.screens.context import Context
from hatred_nb.screens.friends.page import TablePage
from hatred_nb.screens.friends.state import room
from hatred_nb.screens.protocol import Screen
from hatred_nb.screens.site.custom_game import Friends
from hatred_nb.screens.site.screen import SiteScreen
from hatred_nb.screens.site.state import FRONT_PAGE_LABELS, NoticePage
from hatred_nb.server.links import ServerLinks

FRONT_PAGE = ""  # the front page's kind, since its address has none


class PageScreen(Screen, Protocol):
    def close(self) -> None: ...


class Router:
    """Holds the store, the shared tables and the classes, and creates a screen for each socket."""

    def __init__(self, data: Path, links: ServerLinks, class_title: str | None, runner: Runner) -> None:
        self.links, self.store, self.runner = links, Store(data), runner
        self.lessons = TeacherLessons(self.store, served_lessons)
        self.registry = TableRegistry(self.store, runner)
        self._classes: ClassRegistry | None = None
        self.classroom = None if class_title is None else self.classes.resume_or_create(class_title)

    @property
    def classes(self) -> ClassRegistry:
        """Raises StoreError for as long as the store cannot be used, which does not stop the front page."""
        self._classes = self._classes or ClassRegistry(self.store, self.runner, self.lessons.lessons)
        return self._classes

    def screen(self, kind: str, name: str, context: Context, origin: str | None) -> PageScreen:
        links = self.links.seen_from(origin)
        if kind == FRONT_PAGE:
            return SiteScreen(context, self.lessons.lessons, Friends(links.base), labels=FRONT_PAGE_LABELS)
        if kind == "table":
            return TablePage(context, self.registry, links, name)
        try:
            classes = self.classes
        except StoreError as error:
            return NoticePage(context, room(msg("The class cannot be opened"), error), links.base)
        if kind == "teacher":
            return TeacherPage(context, classes, self.lessons, links, self.classroom)
        if kind == "projector":
            return ProjectorPage(context, classes, links, name)
        if classroom := classes.at_link(name):
            return PupilPage(context, classes, classroom, links, name)
        return NoticePage(context, NO_CLASS, links.base)

    def announcement(self) -> list[str]:
        """Returns the lines with the link of the class that ``--class`` names, and the teacher's if she has a class."""
        lines = []
        with suppress(StoreError):  # the store has printed the cause
            if self.classroom:
                lines.append(f"Pupils: {self.links.root}class/{self.classroom.record.link}")
            if self.classes.classes or self.classes.damaged:
                invitation = self.links.invitation(f"teacher#key={self.classes.teacher_code()}")
                lines += [f"Teacher: {invitation['link']}", *map(say, filter(None, [invitation["warning"]]))]
            if self.classes.damaged:
                lines.append(f"{self.store.path}: {damaged_classes(self.classes.damaged)}")
        return lines

    def periodic_work(self) -> list[Callable[[], None]]:
        """Returns the functions to call every second."""
        return [self.registry.tick, *([self._classes.tick, *self._classes.watchers] if self._classes else [])]

    def close(self) -> None:
        self.store.close()
