"""The forms of the teacher's page. Each comes with the routes that carry it out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from hatred_nb.bots import BOT_TITLES
from hatred_nb.engine.records.files import decode
from hatred_nb.engine.rules import PRESETS, Rules
from hatred_nb.grading.class_lists import MAX_LIST_BYTES, TOO_LARGE, read_class_list
from hatred_nb.i18n import HatredError, msg, plural, say
from hatred_nb.lessons.courses import Course, find_lesson, title_of
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.names import checked_name, tidy_name
from hatred_nb.online.assignments import Assignment
from hatred_nb.online.classes import Classroom
from hatred_nb.online.pupils import Pupil
from hatred_nb.screens.classroom.state import (
    AddNames,
    DialogField,
    DialogForm,
    EditAssignment,
    MergePupil,
    NameClass,
    RenamePupil,
    SetAssignment,
    UploadList,
)
from hatred_nb.screens.classroom.wording import KIND_TITLES, assignment_title
from hatred_nb.screens.forms import PRESET_TITLES
from hatred_nb.screens.protocol import Answer, Button, Request, Route, Text, on, uploaded_bytes

_MAX_TITLE_LENGTH = 80
_LATEST_DUE = 4e9  # in the year 2096


class OpenedForm(NamedTuple):
    state: DialogForm
    routes: list[Route]


def _form(
    key: str, title: Text, fields: list[DialogField], request: Request, submit: Text, text: Text | None = None
) -> DialogForm:
    button = Button(request=request, label=submit, primary=True)
    return DialogForm(key=key, title=title, text=text, fields=fields, buttons=[button])


def class_name_form(title: str, then: Callable[[str], None]) -> OpenedForm:
    """Returns the form that renames a class, or with no ``title`` makes one."""
    field = DialogField(name="title", kind="text", label=msg("The class’s name"), value=title)
    heading, submit = (msg("Rename the class"), msg("Rename")) if title else (msg("New class"), msg("Create"))
    return OpenedForm(
        _form("class", heading, [field], NameClass(""), submit),
        [on(NameClass, lambda request: then(request.title))],
    )


def list_form(classroom: Classroom) -> OpenedForm:
    def add(text: str) -> Answer:
        added = classroom.add_list(read_class_list(text))
        return Answer(
            plural(
                "{n} pupil was added. The class is now closed to newcomers, so print the codes and hand them out.",
                "{n} pupils were added. The class is now closed to newcomers, so print the codes and hand them out.",
                added,
            )
        )

    def upload(request: UploadList) -> Answer:
        if len(data := uploaded_bytes(request.data, MAX_LIST_BYTES)) > MAX_LIST_BYTES:
            raise HatredError(TOO_LARGE)
        return add(decode(data))

    text = msg(
        "Type or paste one name on each line. To send marks back to Canvas or Moodle, upload the CSV file that "
        "its gradebook exports. Those who have joined already keep their work."
    )
    field = DialogField(name="text", kind="lines", label=msg("Names"), value="")
    form = _form("list", msg("Add a list of pupils"), [field], AddNames(""), msg("Add"), text)
    form["buttons"].append(
        {
            "request": UploadList(""),
            "label": msg("Upload a file"),
            "icon": "upload",
            "file": {"maxBytes": MAX_LIST_BYTES, "tooLarge": TOO_LARGE},
        }
    )
    return OpenedForm(form, [on(AddNames, lambda request: add(request.text)), on(UploadList, upload)])


def _title_and_date(title: str, due: float | None) -> list[DialogField]:
    return [
        DialogField(name="title", kind="text", label=msg("Title"), value=title, placeholder=msg("optional")),
        DialogField(name="due", kind="date", label=msg("Due by the end of (optional)"), value=due),
    ]


def _checked_title(typed: str, default: Text, lang: str) -> str:
    return (tidy_name(typed) or say(default, lang))[:_MAX_TITLE_LENGTH].strip()


def _checked_due(due: float | None) -> float | None:
    if due is not None and not 0 < due < _LATEST_DUE:
        raise HatredError(msg("Check the year of the date."))
    return due


def _default_title(lessons: Sequence[Lesson], courses: Sequence[Course]) -> Text:
    if len(lessons) == 1:
        return title_of(lessons[0])
    for course in courses:
        if course.lessons == tuple(lessons):
            return msg(course.title)
    return msg("{title} and more", title=title_of(lessons[0]))


def assignment_form(
    classroom: Classroom, courses: Sequence[Course], lang: str, then: Callable[[Assignment], None]
) -> OpenedForm:
    def set_assignment(request: SetAssignment) -> Answer:
        coursework, due = classroom.coursework, _checked_due(request.due)
        if request.kind == "lessons":
            lessons = [find_lesson(name, courses) for name in dict.fromkeys(request.lessons)]
            if not lessons:
                raise HatredError(msg("Tick at least one lesson."))
            title = _checked_title(request.title, _default_title(lessons, courses), lang)
            assignment = coursework.set_lessons(title, due, lessons)
        elif request.rules in PRESETS and request.bot in BOT_TITLES:
            title = _checked_title(request.title, msg(KIND_TITLES[request.kind]), lang)
            set_games = coursework.set_deal if request.kind == "deal" else coursework.set_pairs
            assignment = set_games(title, due, Rules.preset(request.rules), request.bot)
        else:
            return Answer(refused=True)
        then(assignment)
        if request.now:
            classroom.send_everybody_to(assignment)
        return Answer()

    presets: list[tuple[str, Text]] = [(name, msg(PRESET_TITLES[name])) for name in PRESETS]
    bots: list[tuple[str, Text]] = [(name, msg(title)) for name, title in BOT_TITLES.items()]
    kinds: list[tuple[str, Text]] = [
        (kind, msg(title)) for kind, title in KIND_TITLES.items() if kind != "tally"
    ]
    fields = [
        DialogField(name="kind", kind="radio", label=msg("What to do"), value="lessons", options=kinds),
        DialogField(
            name="lessons",
            kind="checks",
            label=msg("Whole course"),
            value=None,
            shownFor=["lessons"],
            groups=[
                {
                    "title": msg(course.title),
                    "options": [(lesson.name, title_of(lesson)) for lesson in course.lessons],
                }
                for course in courses
            ],
        ),
        DialogField(
            name="rules",
            kind="list",
            label=msg("Rules"),
            value="quick",
            options=presets,
            shownFor=["deal", "pairs"],
        ),
        DialogField(
            name="bot", kind="list", label=msg("Bot"), value="greedy", options=bots, shownFor=["deal"]
        ),
        DialogField(
            name="bot",
            kind="list",
            label=msg("Bot, for a pupil with no partner"),
            value="greedy",
            options=bots,
            shownFor=["pairs"],
        ),
        *_title_and_date("", None),
    ]
    request = SetAssignment("lessons", "", None, [], "", "", now=False)
    form = _form("assignment", msg("New assignment"), fields, request, msg("Set it"))
    form["buttons"].append(
        {"request": replace(request, now=True), "label": msg("Do this now"), "icon": "play"}
    )
    return OpenedForm(form, [on(SetAssignment, set_assignment)])


def edit_form(classroom: Classroom, assignment: Assignment, lang: str) -> OpenedForm:
    def edit(request: EditAssignment) -> None:
        title = _checked_title(request.title, assignment_title(assignment), lang)
        classroom.coursework.edit(assignment, title, _checked_due(request.due))

    fields = _title_and_date(say(assignment_title(assignment), lang), assignment.due)
    form = _form("edit", msg("Change the title or the date"), fields, EditAssignment("", None), msg("Save"))
    return OpenedForm(form, [on(EditAssignment, edit)])


def pupil_name_form(classroom: Classroom, pupil: Pupil) -> OpenedForm:
    field = DialogField(name="name", kind="text", label=msg("Name"), value=pupil.record.name)
    route = on(RenamePupil, lambda request: classroom.change_pupil(pupil, name=checked_name(request.name)))
    return OpenedForm(_form("pupil", msg("Rename"), [field], RenamePupil(""), msg("Rename")), [route])


def merge_form(classroom: Classroom, pupil: Pupil) -> OpenedForm:
    names, entries = classroom.names(may_hide=False), {each.key: each for each in classroom.unused_entries()}

    def merge(request: MergePupil) -> None:
        if request.entry not in entries:
            raise HatredError(msg("Somebody has just signed in under that name."))
        classroom.merge(pupil, entries[request.entry])

    text = msg(
        "{name} keeps the same work and code, and takes this place on the list.", name=pupil.record.name
    )
    options = [(key, names[key]) for key in entries]
    field = DialogField(name="entry", kind="list", label=msg("Name on the list"), value=None, options=options)
    form = _form("merge", msg("Match with the list"), [field], MergePupil(""), msg("Save"), text)
    return OpenedForm(form, [on(MergePupil, merge)])
