"""A class's marks as CSV files. They have real names, even while the pages hide them."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial

from hatred_nb.grading.gradebooks import Column, Site, Student, as_number, gradebook_rows
from hatred_nb.i18n import each_of, msg, say
from hatred_nb.lessons.lesson import link_name
from hatred_nb.online.assignment_marks import is_late
from hatred_nb.online.classes import Classroom
from hatred_nb.screens.classroom.reports import LABELS, listed_pupils, titled_steps, total_points
from hatred_nb.screens.classroom.state import SaveMarks
from hatred_nb.screens.classroom.wording import assignment_title
from hatred_nb.screens.protocol import Answer, Text
from hatred_nb.stats.csv_files import csv_text, write_csv

_Row = Sequence[Text | float]


def marks_file(classroom: Classroom, request: SaveMarks, lang: str) -> Answer:
    notice, rows = None, list[Sequence[object]]()
    if request.format == "canvas" or request.format == "moodle":
        rows += _gradebook(classroom, request.format, lang)
        lang = "en"  # both sites read commas and decimal points
        names = classroom.names()
        if missing := [
            names[key] for key, pupil in classroom.pupils.items() if pupil.record.site != request.format
        ]:
            notice = msg(
                "The file leaves out those who are not on the course site’s list: {names}. "
                "To add one, click the name, and then “Match with the list”.",
                names=each_of(missing),
            )
    else:
        for row in (_marks if request.format == "marks" else _steps)(classroom):
            rows.append([cell if isinstance(cell, int | float) else say(cell, lang) for cell in row])
    name = f"{link_name(classroom.record.title) or 'class'}-{request.format}.csv"
    text = csv_text(partial(write_csv, rows, lang=lang))
    return Answer(notice, download={"name": name, "type": "text/csv", "text": text})


def _gradebook(classroom: Classroom, site: Site, lang: str) -> list[list[object]]:
    students = {
        pupil: Student(pupil.record.name, pupil.record.site, pupil.record.site_id)
        for pupil in listed_pupils(classroom, may_hide=False)
    }
    columns = [
        Column(
            say(assignment_title(assignment), lang),
            assignment.maximum,
            {
                student: result.points
                for pupil, student in students.items()
                if (result := pupil.results.get(key)) and result.points is not None
            },
        )
        for key, assignment in classroom.coursework.assignments.items()
    ]
    return gradebook_rows(site, list(students.values()), columns)


def _marks(classroom: Classroom) -> Iterator[_Row]:
    """Yields a heading and the pupils' rows: every mark, and then each one's time and whether it was late."""
    assignments, names = classroom.coursework.assignments.values(), classroom.names(may_hide=False)
    head: list[Text] = [msg("Pupil"), msg("In all")]
    head += [
        msg("{title} (out of {maximum})", title=assignment_title(each), maximum=each.maximum)
        for each in assignments
    ]
    for title in map(assignment_title, assignments):
        head += [msg("{title}: time", title=title), msg("{title}: late", title=title)]
    yield head
    for pupil in listed_pupils(classroom, may_hide=False):
        marks, times = list[Text | float](), list[Text]()
        for assignment in assignments:
            result = pupil.results.get(assignment.key)
            if result is None or result.points is None:
                marks.append("")
                times += ["", ""]
            else:
                marks.append(as_number(result.points))
                times += [_time(result.at), msg("yes") if is_late(assignment, result) else ""]
        total = total_points(pupil)
        yield [names[pupil.key], "" if total is None else as_number(total), *marks, *times]


def _time(at: float | None) -> str:
    """Returns the server's local time, with its offset from UTC."""
    return "" if at is None else datetime.fromtimestamp(at).astimezone().isoformat(" ", "minutes")


def _steps(classroom: Classroom) -> Iterator[_Row]:
    """Yields a heading and the pupils' rows, with a column for every step that anybody has tried."""
    pupils, names = listed_pupils(classroom, may_hide=False), classroom.names(may_hide=False)
    tried = {key for pupil in pupils for kind in ("step", "tries", "help") for key in pupil.storage.of(kind)}
    every_lesson = list(classroom.coursework.lessons().values())
    steps = [(step, title) for step, title in titled_steps(every_lesson) if step.key in tried]
    yield [
        msg("Pupil"),
        msg("Steps solved"),
        msg("With help"),
        msg("Failed tries"),
        *(title for _, title in steps),
    ]
    for pupil in pupils:
        marks, troubled = [pupil.marks.of_step(step) for step, _ in steps], pupil.marks.steps_with_trouble()
        counts = (
            sum(map(bool, marks)),
            marks.count("helped"),
            sum(pupil.marks.failures(step) for step, _ in steps),
        )
        cells: list[Text] = [
            LABELS[mark] if mark else msg("not solved") if step.key in troubled else ""
            for mark, (step, _) in zip(marks, steps, strict=True)
        ]
        yield [names[pupil.key], *counts, *cells]
