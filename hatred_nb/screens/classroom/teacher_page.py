"""The teacher's page."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from hatred_nb.bots import BOT_TITLES
from hatred_nb.engine.rules import PRESETS, Rules
from hatred_nb.i18n import HatredError, Message, msg
from hatred_nb.lessons.courses import Course, courses_with, title_of
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.online import class_tasks
from hatred_nb.online.classes import ClassRecord, Classroom, Pupil, is_code
from hatred_nb.screens.classroom import reports
from hatred_nb.screens.classroom.pupil_page import spaced
from hatred_nb.screens.classroom.state import (
    CloseClass,
    DeleteClass,
    HideNames,
    LookAtPupil,
    PupilPanel,
    RemovePupil,
    RenamePupil,
    ReplaceLink,
    SaveMarks,
    SetTask,
    ShowCourse,
    TeacherState,
)
from hatred_nb.screens.context import Context
from hatred_nb.screens.forms import PRESET_TITLES, Form, SetField, choice, field_route, form_of
from hatred_nb.screens.friends.state import RoomState, name_form, room
from hatred_nb.screens.protocol import Answer, Button, Links, Request, Route, Value, on
from hatred_nb.screens.site.address import read_address
from hatred_nb.screens.site.state import SERVER_LABELS, Hello, apply_settings, language_route, site_state


class TaskForm:
    """The form with which the teacher sets the class a task."""

    def __init__(self, classroom: Classroom, courses: Sequence[Course]) -> None:
        self._classroom = classroom
        self._lessons = {lesson.name: title_of(lesson) for course in courses for lesson in course.lessons}
        self._chosen = {"lesson": next(iter(self._lessons)), "rules": "quick", "bot": "greedy"}

    def routes(self) -> Iterator[Route]:
        yield field_route(self.form, self._choose)
        yield on(SetTask, self._set)

    def _choose(self, name: str, value: Value) -> None:
        self._chosen[name] = str(value)

    def changes(self) -> list[SetField]:
        return [SetField(name, value) for name, value in reversed(self._chosen.items())]

    def _set(self, request: SetTask) -> None:
        classroom, chosen = self._classroom, self._chosen
        if request.task is None:
            class_tasks.end_task(classroom)
        elif request.task == "lesson":
            class_tasks.set_lesson(classroom, chosen["lesson"])
        else:
            (class_tasks.set_deal if request.task == "deal" else class_tasks.set_pairs)(
                classroom, Rules.preset(chosen["rules"]), chosen["bot"]
            )

    def form(self) -> Form:
        chosen, record = self._chosen, self._classroom.record
        fields = [
            choice("lesson", msg("Lesson"), chosen["lesson"], self._lessons.items()),
            choice(
                "rules", msg("Rules"), chosen["rules"], [(name, msg(PRESET_TITLES[name])) for name in PRESETS]
            ),
            choice(
                "bot", msg("Bot"), chosen["bot"], [(name, msg(title)) for name, title in BOT_TITLES.items()]
            ),
        ]
        form = form_of([[{**field, "wide": True} for field in fields]], [], None, None)
        is_playing = any(table.session and not table.session.is_over for table in self._classroom.tables)
        confirm = msg("Some paired games are not over. They will end with no result.") if is_playing else None
        replacing = msg("The results of the last deal will be replaced.") if record.deal else None
        form["buttons"] = [
            {"request": SetTask("lesson"), "label": msg("Send everyone to the lesson"), "confirm": confirm},
            {"request": SetTask("deal"), "label": msg("One deal for all"), "confirm": confirm or replacing},
            {"request": SetTask("pairs"), "label": msg("Pair the class"), "confirm": confirm},
            {
                "request": SetTask(None),
                "label": msg("End the task"),
                "confirm": confirm,
                "disabled": not record.task,
            },
        ]
        return form

    def task(self) -> Message:
        record = self._classroom.record
        if record.task == "lesson":
            return msg(
                "The class was sent to the lesson “{title}”.",
                title=self._lessons.get(record.lesson or "", "?"),
            )
        if record.task == "deal":
            return msg("Everyone is playing the same deal against the bot.")
        return (
            msg("The class is playing in pairs.")
            if record.task
            else msg("No task is set, so pupils go where they like.")
        )


_BUTTONS = [
    Button(request=SaveMarks(), label=msg("Download CSV")),
    Button(
        request=ReplaceLink("pupils"),
        label=msg("Replace the pupils’ link"),
        confirm=msg(
            "The old link will let no newcomer in. Those who have joined carry on. Open the projector’s page again afterwards."
        ),
    ),
    Button(
        request=ReplaceLink("teacher"),
        label=msg("Replace the teacher’s link"),
        confirm=msg("The old link will stop working, on every other device too."),
    ),
    Button(
        request=DeleteClass(),
        label=msg("Delete the class"),
        confirm=msg("All names, marks and games of this class will be deleted for good."),
    ),
]


class TeacherPage:
    """The teacher's page. It checks the teacher's secret before sending any state or handling any request."""

    def __init__(
        self,
        context: Context,
        classroom: Classroom,
        links: Links,
        own_lessons: Callable[[], Sequence[Lesson]],
    ) -> None:
        self._context, self._classroom, self._links = context, classroom, links
        lessons = own_lessons()
        classroom.migrate_marks(lessons)
        self._courses = courses_with(lessons)
        self._task_form = TaskForm(classroom, self._courses)
        self._secret: object = None
        self._course = 0
        self._selected_pupil: str | None = None
        self._shown: TeacherState | RoomState | None = None  # None until the page has said hello
        classroom.ticked.connect(self._refresh)

    def close(self) -> None:
        self._classroom.ticked.disconnect(self._refresh)

    @property
    def _is_teacher(self) -> bool:
        return not self._classroom.is_deleted and is_code(self._secret, self._classroom.record.teacher)

    def routes(self) -> Iterator[Route]:
        yield on(Hello, self._handle_hello)
        yield language_route(self._context)
        if self._is_teacher:
            for route in self._teacher_routes():
                yield route._replace(answer=partial(self._then_refresh, route))

    def _then_refresh(self, route: Route, request: Request) -> Answer | None:
        answer = route.answer(request)
        self._refresh()
        return answer

    def _teacher_routes(self) -> Iterator[Route]:
        classroom = self._classroom
        yield on(LookAtPupil, self._select_pupil)
        yield on(ShowCourse, self._show_course)
        yield on(RenamePupil, lambda request: classroom.rename(self._pupil(request.pupil), request.value))
        yield on(RemovePupil, lambda request: classroom.remove(self._pupil(request.pupil)))
        yield on(HideNames, lambda request: classroom.change(hides_names=request.value))
        yield on(CloseClass, lambda request: classroom.change(is_open=not request.value))
        yield on(ReplaceLink, self._replace_link)
        yield on(SaveMarks, self._save_marks)
        yield on(DeleteClass, lambda _: classroom.delete())
        yield from self._task_form.routes()

    def _handle_hello(self, hello: Hello) -> None:
        apply_settings(self._context, hello.languages, read_address(hello.query).lang)
        self._store_secret(hello.key or self._context.storage.of("tab").get("teacher"))
        self._shown = self._section()
        self.redraw()

    def _store_secret(self, secret: object) -> None:
        """Stores the secret for this tab only, since a school's computer has many users."""
        self._secret = secret
        self._context.storage.put("tab", "teacher", secret if self._is_teacher else None)

    def _pupil(self, key: str) -> Pupil:
        if key not in self._classroom.pupils:
            raise HatredError(msg("That pupil is no longer in the class."))
        return self._classroom.pupils[key]

    def _select_pupil(self, request: LookAtPupil) -> None:
        self._selected_pupil = request.pupil

    def _show_course(self, request: ShowCourse) -> None:
        self._course = request.value % len(self._courses)

    def _replace_link(self, request: ReplaceLink) -> Answer:
        fresh = ClassRecord("")
        if request.whose == "pupils":
            self._classroom.change(link=fresh.link, projector=fresh.projector)
            return Answer()
        self._classroom.change(teacher=fresh.teacher)
        self._store_secret(fresh.teacher)
        link = self._links.invitation(f"teacher#key={fresh.teacher}")["link"]
        text = msg("Keep it to yourself. The server also prints it at every start.")
        return Answer(dialog={"title": msg("Your new link"), "text": text, "copy": link})

    def _save_marks(self, _: SaveMarks) -> Answer:
        text = reports.marks_csv(self._classroom, self._courses, self._context.settings.lang)
        return Answer(download={"name": "class.csv", "type": "text/csv", "text": text})

    def _refresh(self) -> None:
        if self._shown and (section := self._section()) != self._shown:
            self._shown = section
            self._show()

    def redraw(self) -> None:
        self._shown = self._shown and self._section()
        self._show()

    def _show(self) -> None:
        self._context.show(
            site_state(self._context, self._shown, SERVER_LABELS, keeps=["tab:teacher", "setting:lang"])
        )

    def _section(self) -> TeacherState | RoomState:
        classroom, record = self._classroom, self._classroom.record
        if classroom.is_deleted:
            return room(msg("The class is deleted"), msg("Start the server again to begin a new one."))
        if not self._is_teacher:
            return room(
                msg("This page is for the teacher"),
                msg("Open it by the whole link that the server prints after “Teacher:”."),
            )
        pupil = classroom.pupils.get(self._selected_pupil or "")
        return TeacherState(
            kind="teacher",
            title=msg("Class {title}", title=record.title),
            alarms=list(reports.alarms(classroom)),
            news=list(reports.news(classroom, self._courses)),
            invitation=self._links.invitation(f"class/{record.link}"),
            projector=(f"{self._links.base}projector/{record.projector}", msg("Open the projector’s page")),
            grid=reports.grid(classroom, self._courses, self._course),
            taskTitle=msg("A task for everyone"),
            task=self._task_form.task(),
            form=self._task_form.form(),
            results=list(reports.results(classroom)),
            resultsFirst=record.task in ("deal", "pairs"),
            manageTitle=msg("The class"),
            settings=[
                {
                    "request": HideNames(False),
                    "label": msg("Hide the names"),
                    "value": record.hides_names,
                },
                {
                    "request": CloseClass(False),
                    "label": msg("Closed to newcomers"),
                    "value": not record.is_open,
                },
            ],
            buttons=_BUTTONS,
            pupil=self._panel(pupil) if pupil else None,
            restore=[
                ShowCourse(self._course),
                LookAtPupil(self._selected_pupil),
                *self._task_form.changes(),
            ],
        )

    def _panel(self, pupil: Pupil) -> PupilPanel:
        """Returns one pupil's details. With names hidden it omits the name and the code, since it may be projected."""
        is_hidden, activity = self._classroom.record.hides_names, pupil.activity
        title = self._classroom.names()[pupil.key]
        rename = name_form(RenamePupil(pupil.key, ""), pupil.record.name, msg("Rename"))
        return {
            "title": title,
            "lines": [
                reports.activity_of(pupil),
                *(
                    []
                    if is_hidden
                    else [msg("Code for another device: {code}", code=spaced(pupil.record.code))]
                ),
            ],
            "picture": activity.picture(self._context.settings.lang)
            if activity and activity.picture
            else None,
            "rename": None if is_hidden else {**rename, "label": msg("Name")},
            "buttons": [
                {
                    "request": RemovePupil(pupil.key),
                    "label": msg("Remove"),
                    "confirm": msg(
                        "{name}: this pupil’s marks and games will be deleted for good.", name=title
                    ),
                },
                {"request": LookAtPupil(None), "label": msg("Close")},
            ],
        }
