"""One class on the teacher's page: the report and the pupil that are open, and all that she can do to the class."""

from collections.abc import Iterator
from functools import partial

from hatred_nb.i18n import HatredError, msg
from hatred_nb.lessons.courses import Course, courses_with
from hatred_nb.online.assignment_marks import GameResult
from hatred_nb.online.assignments import Assignment
from hatred_nb.online.classes import ClassRegistry, Classroom
from hatred_nb.online.pupils import Pupil, new_code, spaced
from hatred_nb.screens.classroom import reports, teacher_forms
from hatred_nb.screens.classroom.downloads import marks_file
from hatred_nb.screens.classroom.reports import ALL_MARKS, STEPS
from hatred_nb.screens.classroom.state import (
    ActOnAssignment,
    ArchiveClass,
    ClassPanel,
    CloseClass,
    DeleteClass,
    ExpectAssignments,
    FormName,
    HideNames,
    LookAtPupil,
    PupilPanel,
    RemovePupil,
    ReplaceCode,
    ReplacePupilsLink,
    ReplaceTeachersLink,
    Report,
    RevealAnswers,
    SaveMarks,
    ShowClass,
    ShowCourse,
    ShowForm,
    ShowReport,
    ShowSlips,
    SplitPair,
)
from hatred_nb.screens.classroom.teacher_forms import OpenedForm
from hatred_nb.screens.context import Settings
from hatred_nb.screens.protocol import Answer, Button, Links, Menu, Request, Route, Text, on


class ClassView:
    """Shows the report named ``report`` if the class has it, or else the one that is most likely to be wanted."""

    def __init__(
        self,
        registry: ClassRegistry,
        classroom: Classroom,
        links: Links,
        settings: Settings,
        report: str = "",
    ) -> None:
        self._registry, self.classroom, self._links, self._settings = registry, classroom, links, settings
        self._coursework, current = classroom.coursework, classroom.current_assignment
        self._report = report or (
            current.key if current else ALL_MARKS if self._coursework.assignments else STEPS
        )
        self._course = 0
        self._selected: str | None = None  # the key of the pupil whose panel is open

    @property
    def report(self) -> str:
        return (
            self._report
            if self._report == STEPS or self._report in self._coursework.assignments
            else ALL_MARKS
        )

    @property
    def _courses(self) -> tuple[Course, ...]:
        return courses_with(self._registry.own_lessons())

    def routes(self) -> Iterator[Route]:
        classroom, coursework = self.classroom, self._coursework
        yield on(ShowReport, lambda request: self._show(request.name))
        yield on(ShowCourse, self._show_course)
        yield on(LookAtPupil, self._select)
        yield on(
            ExpectAssignments, lambda request: Answer(refused=request.count != len(coursework.assignments))
        )
        yield on(SaveMarks, lambda request: marks_file(classroom, request, self._settings.lang))
        yield on(ActOnAssignment, self._act)
        yield on(RevealAnswers, self._reveal)
        yield on(
            SplitPair,
            lambda request: coursework.split_pair(
                self._assignment(request.assignment), self._pupil(request.pupil)
            ),
        )
        yield on(
            ReplaceCode, lambda request: classroom.change_pupil(self._pupil(request.pupil), code=new_code())
        )
        yield on(RemovePupil, lambda request: classroom.remove(self._pupil(request.pupil)))

    def _show(self, name: str) -> None:
        self._report = name

    def _show_course(self, request: ShowCourse) -> None:
        self._course = request.value

    def _select(self, request: LookAtPupil) -> None:
        self._selected = request.pupil

    def _pupil(self, key: str) -> Pupil:
        if key not in self.classroom.pupils:
            raise HatredError(msg("That pupil is no longer in the class."))
        return self.classroom.pupils[key]

    def _assignment(self, key: str) -> Assignment:
        if key not in self._coursework.assignments:
            raise HatredError(msg("That assignment has been deleted."))
        return self._coursework.assignments[key]

    def _act(self, request: ActOnAssignment) -> None:
        classroom, coursework, assignment = (
            self.classroom,
            self._coursework,
            self._assignment(request.assignment),
        )
        match request.action:
            case "project" | "unproject":
                classroom.save(
                    projected=assignment.key if request.action == "project" else None, revealed=None
                )
            case "delete":
                coursework.delete(assignment)
            case "close":
                coursework.close(assignment)
            case "reopen" if assignment.kind == "lessons":
                coursework.reopen_lessons(assignment)
            case _ if assignment.is_closed:
                raise HatredError(msg("This assignment is closed."))
            case "now":
                classroom.send_everybody_to(assignment)
            case "pair" | "pair-absent" if assignment.kind == "pairs":
                coursework.pair(assignment, absent_too=request.action == "pair-absent")

    def _reveal(self, request: RevealAnswers) -> None:
        key = self._assignment(request.assignment).key
        self.classroom.save(projected=key, revealed=request.question, shows_answer=request.with_answer)

    def form(self, name: FormName) -> OpenedForm | None:
        """Returns the form, or None if what it is about has gone."""
        classroom, lang = self.classroom, self._settings.lang
        assignment, pupil = (
            self._coursework.assignments.get(self._report),
            classroom.pupils.get(self._selected or ""),
        )
        match name:
            case "rename-class":
                return teacher_forms.class_name_form(
                    classroom.record.title, partial(self._registry.rename, classroom)
                )
            case "list":
                return teacher_forms.list_form(classroom)
            case "assignment":
                return teacher_forms.assignment_form(
                    classroom, self._courses, lang, lambda made: self._show(made.key)
                )
            case "edit" if assignment:
                return teacher_forms.edit_form(classroom, assignment, lang)
            case "rename-pupil" if pupil:
                return teacher_forms.pupil_name_form(classroom, pupil)
            case "merge" if pupil and classroom.unused_entries():
                return teacher_forms.merge_form(classroom, pupil)
        return None

    def restore(self) -> list[Request]:
        return [
            ShowClass(self.classroom.key),
            ShowReport(self.report),
            ShowCourse(self._course),
            LookAtPupil(self._selected),
            ExpectAssignments(len(self._coursework.assignments)),
        ]

    def panel(self) -> ClassPanel:
        classroom, record = self.classroom, self.classroom.record
        pupil, alarms = (
            classroom.pupils.get(self._selected or ""),
            list[Text](reports.damage_alarms(classroom)),
        )
        buttons = [
            Button(request=ShowForm("assignment"), label=msg("New assignment"), icon="add", primary=True)
        ]
        if record.is_archived:
            alarms.append(msg("This class is archived, so its pupils cannot open it. Their marks are kept."))
            buttons = [
                Button(
                    request=ArchiveClass(classroom.key, False),
                    label=msg("Bring the class back"),
                    icon="undo",
                    primary=True,
                )
            ]
        return ClassPanel(
            title=msg("Class {title}", title=record.title),
            alarms=alarms,
            invitationTitle=msg("The pupils’ link"),
            invitation=self._links.invitation(f"class/{record.link}"),
            projector=(f"{self._links.base}projector/{record.projector}", msg("Open the projector’s page")),
            menu=self._menu(),
            buttons=buttons,
            reports=list(reports.report_links(classroom, self.report)),
            report=self._shown_report(),
            pupil=self._pupil_panel(pupil) if pupil else None,
        )

    def _shown_report(self) -> Report:
        classroom = self.classroom
        if assignment := self._coursework.assignments.get(self._report):
            report = reports.assignment_report(classroom, assignment)
        elif self._report == STEPS:
            courses = self._courses
            report = reports.steps_report(classroom, courses, self._course % len(courses))
        else:
            report = reports.marks_report(classroom)
        if not classroom.pupils:
            report["buttons"].append(_ADD_LIST)
        elif self._report not in self._coursework.assignments and classroom.unused_entries():
            report["buttons"].insert(0, _PRINT_CODES)
        return report

    def _menu(self) -> Menu:
        key, record = self.classroom.key, self.classroom.record
        buttons: list[Button] = [
            _ADD_LIST,
            {**_PRINT_CODES, "disabled": not self.classroom.pupils},
            {"request": ShowForm("rename-class"), "label": msg("Rename the class"), "icon": "edit"},
            {
                "request": ReplacePupilsLink(key),
                "label": msg("Replace the pupils’ link"),
                "icon": "link",
                "confirm": msg(
                    "The old link will let no newcomer in. Those who have joined carry on. "
                    "Open the projector’s page again afterwards."
                ),
            },
            {
                "request": ReplaceTeachersLink(),
                "label": msg("Replace the teacher’s link"),
                "icon": "link",
                "confirm": msg("The old link will stop working, on every other device too."),
            },
        ]
        if not record.is_archived:
            confirm = msg(
                "Its pupils will not be able to open it. The marks are kept, and you can bring it back."
            )
            buttons.append(
                {
                    "request": ArchiveClass(key, True),
                    "label": msg("Archive the class"),
                    "icon": "lock",
                    "confirm": confirm,
                }
            )
        confirm = msg(
            "All names, marks and games of the class “{title}” will be deleted for good.", title=record.title
        )
        buttons.append(
            {
                "request": DeleteClass(key),
                "label": msg("Delete the class"),
                "icon": "delete",
                "danger": True,
                "confirm": confirm,
            }
        )
        return {
            "label": msg("The class"),
            "buttons": buttons,
            "settings": [
                {
                    "request": HideNames(key, False),
                    "label": msg("Hide the names"),
                    "value": record.hides_names,
                },
                {
                    "request": CloseClass(key, False),
                    "label": msg("Closed to newcomers"),
                    "value": not record.is_open,
                },
            ],
        }

    def _pupil_panel(self, pupil: Pupil) -> PupilPanel:
        """Returns one pupil's details. With names hidden it omits the name and the code, since it may be projected."""
        is_named, activity = not self.classroom.record.hides_names, pupil.activity
        title, lines = self.classroom.names()[pupil.key], [reports.place_of(pupil)]
        buttons = list(self._split_button(pupil))
        if is_named:
            lines.append(msg("Personal code: {code}", code=spaced(pupil.record.code)))
            buttons.append({"request": ShowForm("rename-pupil"), "label": msg("Rename")})
        if is_named and pupil.has_signed_in and not pupil.record.site and self.classroom.unused_entries():
            buttons.append({"request": ShowForm("merge"), "label": msg("Match with the list")})
        buttons += [
            {
                "request": ReplaceCode(pupil.key),
                "label": msg("New code"),
                "confirm": msg(
                    "The old code will stop working, and every device that used it will be signed out."
                ),
            },
            {
                "request": RemovePupil(pupil.key),
                "label": msg("Remove"),
                "danger": True,
                "confirm": msg("{name}: this pupil’s marks and games will be deleted for good.", name=title),
            },
        ]
        picture = activity.picture(self._settings.lang) if activity and activity.picture else None
        return {"title": title, "lines": lines, "picture": picture, "buttons": buttons}

    def _split_button(self, pupil: Pupil) -> Iterator[Button]:
        assignment, result = self._coursework.assignments.get(self._report), pupil.results.get(self._report)
        is_open_round = assignment and assignment.kind == "pairs" and not assignment.is_closed
        if is_open_round and isinstance(result, GameResult) and not result.outcome:
            confirm = msg("Their unfinished game will be deleted, and both can be paired again.")
            yield {
                "request": SplitPair(self._report, pupil.key),
                "label": msg("Split the pair"),
                "confirm": confirm,
            }


_ADD_LIST = Button(request=ShowForm("list"), label=msg("Add a list of pupils"), icon="people")
_PRINT_CODES = Button(request=ShowSlips(), label=msg("Print the codes"), icon="print")
