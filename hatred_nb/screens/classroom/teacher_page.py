"""The teacher's page: her classes, the slips with her pupils' codes, and her lessons."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from urllib.parse import parse_qsl

from hatred_nb.i18n import HatredError, msg, plural
from hatred_nb.jobs import Job
from hatred_nb.online.classes import ClassRegistry, Classroom
from hatred_nb.online.pupils import spaced
from hatred_nb.online.teacher_lessons import TeacherLessons
from hatred_nb.screens.classroom.class_view import ClassView
from hatred_nb.screens.classroom.reports import listed_pupils
from hatred_nb.screens.classroom.state import (
    ArchiveClass,
    CloseClass,
    DeleteClass,
    FormName,
    HideNames,
    ReplacePupilsLink,
    ReplaceTeachersLink,
    ShowClass,
    ShowForm,
    ShowSlips,
    Slip,
    SlipsState,
    TeacherState,
)
from hatred_nb.screens.classroom.teacher_forms import OpenedForm, class_name_form
from hatred_nb.screens.context import Context
from hatred_nb.screens.friends.state import room
from hatred_nb.screens.lesson_editor.screen import LessonEditor
from hatred_nb.screens.protocol import Answer, Button, Links, Request, Route, Text, on
from hatred_nb.screens.site.address import read_address
from hatred_nb.screens.site.state import (
    SERVER_LABELS,
    FollowAddress,
    GoToPage,
    Hello,
    Section,
    apply_settings,
    language_route,
    site_state,
)

NOT_THE_TEACHER = room(
    msg("This page is for the teacher"),
    msg("Open it by the whole link that the server prints after “Teacher:”."),
)


def damaged_classes(count: int) -> Text:
    return plural(
        "The stored record of {n} class is damaged, and has been left as it is. Put back a copy of the data folder.",
        "The stored records of {n} classes are damaged, and have been left as they are. Put back a copy of the data folder.",
        count,
    )


class TeacherPage:
    """The teacher's page. It checks the teacher's secret before sending any state or handling any request.

    It opens at the class that its address names, or else at ``first``.
    """

    def __init__(
        self,
        context: Context,
        registry: ClassRegistry,
        library: TeacherLessons,
        links: Links,
        first: Classroom | None,
    ) -> None:
        self._context, self._registry, self._library, self._links = context, registry, library, links
        self._secret: object = None
        self._first = first
        self._view: ClassView | None = None
        self._form_name: FormName | None = None
        # While one of these two is set, it is shown in place of the class.
        self._slips: SlipsState | None = None
        self._editor: LessonEditor | None = None
        self._shown: Section | None = None  # None until the page has said hello
        registry.watchers.append(self._refresh)

    def close(self) -> None:
        self._registry.watchers.remove(self._refresh)
        self._close_editor()

    def _close_editor(self) -> None:
        if self._editor:
            self._editor.close()
        self._editor = None

    @property
    def _is_teacher(self) -> bool:
        return self._registry.is_teacher(self._secret)

    def routes(self) -> Iterator[Route]:
        yield on(Hello, self._handle_hello)
        yield language_route(self._context)
        if self._is_teacher:
            self._follow_classes()
            for route in self._teacher_routes():
                yield route._replace(answer=partial(self._then_refresh, route))
            if self._editor:
                yield from self._editor.routes()

    def _then_refresh(self, route: Route, request: Request) -> Answer | None:
        answer = route.answer(request)
        self._refresh()
        return answer

    def _teacher_routes(self) -> Iterator[Route]:
        yield on(GoToPage, lambda request: self._go(request.value))
        yield on(FollowAddress, lambda request: self._follow_address(request.query))
        if self._editor:
            return
        yield on(ShowClass, lambda request: self._open(self._classroom(request.classroom)))
        yield on(ShowForm, self._show_form)
        yield on(ReplaceTeachersLink, self._replace_link)
        yield on(ReplacePupilsLink, lambda request: self._classroom(request.classroom).replace_links())
        yield on(
            HideNames, lambda request: self._classroom(request.classroom).change(hides_names=request.value)
        )
        yield on(
            CloseClass, lambda request: self._classroom(request.classroom).change(is_open=not request.value)
        )
        yield on(
            ArchiveClass, lambda request: self._classroom(request.classroom).change(is_archived=request.value)
        )
        yield on(DeleteClass, lambda request: self._registry.delete(self._classroom(request.classroom)))
        if form := self._form():
            for route in form.routes:
                yield route._replace(answer=partial(self._then_close_form, route))
        if view := self._view:
            yield on(ShowSlips, lambda _: self._make_slips(view))
            yield from view.routes()

    def _handle_hello(self, hello: Hello) -> None:
        apply_settings(self._context, hello.languages, read_address(hello.query).lang)
        self._store_secret(hello.key or self._context.storage.of("tab").get("teacher"))
        self._shown = NOT_THE_TEACHER
        if self._is_teacher:
            self._follow_address(hello.query)
        self.redraw()

    def _store_secret(self, secret: object) -> None:
        """Stores the secret for this tab only, since a school's computer has many users."""
        self._secret = secret
        self._context.storage.put("tab", "teacher", secret if self._is_teacher else None)

    def _replace_link(self, _: ReplaceTeachersLink) -> Answer:
        self._store_secret(code := self._registry.replace_teacher_code())
        link = self._links.invitation(f"teacher#key={code}")["link"]
        text = msg("Keep it to yourself. The server also prints it at every start.")
        return Answer(dialog={"title": msg("Your new link"), "text": text, "copy": link})

    def _follow_address(self, query: str) -> None:
        given = dict(parse_qsl(query.removeprefix("?")))
        if classroom := self._registry.classes.get(given.get("class", "")):
            self._open(classroom, given.get("show", ""))
        self._go(given.get("page", "class"), given.get("lesson"))

    def _go(self, page: str, lesson: str | None = None) -> None:
        self._close_editor()
        self._follow_classes()
        self._slips = self._form_name = None
        if page == "lessons":
            self._editor = LessonEditor(
                replace(self._context, show=self._show_editor, has_header=True), self._library
            )
            self._editor.open(lesson)
        elif page == "codes" and self._view:
            self._make_slips(self._view)

    def _classroom(self, key: str) -> Classroom:
        if key not in self._registry.classes:
            raise HatredError(msg("That class has been deleted."))
        return self._registry.classes[key]

    def _open(self, classroom: Classroom, report: str = "") -> None:
        self._view = ClassView(self._registry, classroom, self._links, self._context.settings, report)
        self._slips = self._form_name = None

    def _follow_classes(self) -> None:
        """Opens a class if none is open, or if the open one has been deleted."""
        if self._view and self._view.classroom.is_deleted:
            self._view = self._slips = self._form_name = None
        if not self._view:
            classes = [each for each in self._sorted_classes() if not each.record.is_archived]
            if classes:
                self._open(self._first if self._first and self._first in classes else classes[0])

    def _sorted_classes(self) -> list[Classroom]:
        """Returns the classes by title, with "7B" before "10A"."""
        return sorted(
            self._registry.classes.values(),
            key=lambda each: re.sub(r"\d+", lambda number: number[0].zfill(9), each.record.title.casefold()),
        )

    def _show_form(self, request: ShowForm) -> None:
        self._form_name = request.name

    def _form(self) -> OpenedForm | None:
        if self._form_name == "new-class":
            return class_name_form("", lambda title: self._open(self._registry.create(title)))
        form = self._view.form(self._form_name) if self._view and self._form_name else None
        self._form_name = form and self._form_name
        return form

    def _then_close_form(self, route: Route, request: Request) -> Answer | None:
        answer = route.answer(request)
        self._form_name = None
        return answer

    def _make_slips(self, view: ClassView) -> Answer | None:
        """Shows the slips, once a thread has made their QR codes."""
        classroom, names = view.classroom, view.classroom.names(may_hide=False)
        title, path = classroom.record.title, f"class/{classroom.record.link}"
        codes = [(names[pupil.key], pupil.record.code) for pupil in listed_pupils(classroom, may_hide=False)]
        text = msg("Class {title}. Scan the square, or open the address and type your code.", title=title)

        def make() -> list[Slip]:
            return [
                Slip(name=name, code=spaced(code), qr=self._links.invitation(f"{path}#key={code}")["code"])
                for name, code in codes
            ]

        def show(slips: list[Slip]) -> None:
            invitation = self._links.invitation(path)
            self._slips = SlipsState(
                kind="slips",
                title=msg("Personal codes of the class {title}", title=title),
                text=text,
                warning=invitation["warning"],
                back={"request": GoToPage("class"), "label": msg("Back to the class"), "icon": "back"},
                print=msg("Print"),
                address=invitation["link"],
                slips=slips,
            )
            self._refresh()

        return self._context.wait_for(Job.calling(make, object(), "local"), show)

    def _refresh(self) -> None:
        if (
            self._shown
            and not (self._editor and self._is_teacher)
            and (section := self._section()) != self._shown
        ):
            self._show(section)

    def redraw(self) -> None:
        if self._editor and self._is_teacher:
            self._editor.redraw()
        else:
            self._show(self._shown and self._section())

    def _show_editor(self, section: Section) -> None:
        self._show(section if self._is_teacher else NOT_THE_TEACHER)

    def _show(self, section: Section | None) -> None:
        self._shown, view = section, self._view
        state = site_state(self._context, section, SERVER_LABELS, keeps=["tab:teacher", "setting:lang"])
        if self._is_teacher:
            state["pages"] = [("class", msg("Classes")), ("lessons", msg("Lessons"))]
            state["page"] = "lessons" if self._editor else "class"
            state["address"] = {
                "page": "lessons" if self._editor else "codes" if self._slips else None,
                "lesson": self._editor.key if self._editor else None,
                "class": view.classroom.key if view else None,
                "show": view.report if view else None,
            }
        self._context.show(state)

    def _section(self) -> Section:
        if not self._is_teacher:
            return NOT_THE_TEACHER
        self._follow_classes()
        if self._slips:
            return self._slips
        view, form, tabs, archived = self._view, self._form(), list[Button](), list[Button]()
        for classroom in self._sorted_classes():
            is_open = bool(view and view.classroom is classroom)
            button = Button(request=ShowClass(classroom.key), label=classroom.record.title, current=is_open)
            (archived if classroom.record.is_archived and not is_open else tabs).append(button)
        tabs.append(
            Button(request=ShowForm("new-class"), label=msg("New class"), icon="add", primary=not view)
        )
        return TeacherState(
            kind="teacher",
            classes=tabs,
            archive={"label": msg("Archive"), "buttons": archived, "settings": []} if archived else None,
            alarms=list(self._alarms()),
            classroom=view.panel() if view else None,
            empty=msg("Make a class, and you will get a link for its pupils."),
            form=form.state if form else None,
            restore=[*(view.restore() if view else ()), ShowForm(self._form_name)],
        )

    def _alarms(self) -> Iterator[Text]:
        if failure := self._registry.store.write_failure:
            yield msg("Some work could not be saved just now, and was refused. {cause}", cause=failure)
        if self._registry.damaged:
            yield damaged_classes(self._registry.damaged)
