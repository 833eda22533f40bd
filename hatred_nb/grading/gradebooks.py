"""Reads the tables that Canvas and Moodle export, and writes marks as the files that they import."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from hatred_nb.engine.records.files import decode
from hatred_nb.i18n import HatredError, Phrase, msg, quoted
from hatred_nb.stats.csv_files import Verbatim, write_csv

_MAX_WORKSHEET_BYTES = 20_000_000
_HEAD_LINES = 5  # the lines whose commonest delimiter is taken for the file's
_NUMBER = re.compile(r"\d+([.,]\d+)?")
Site = Literal["", "moodle", "canvas", "anonymous canvas"]


class Student(NamedTuple):
    name: str
    site: Site = ""
    # Canvas's user id; or Moodle's participant id in a download, and the email address in a class's list.
    id: str = ""


class Mark(NamedTuple):
    student: Student
    share: float  # the fraction of the full mark


class Column(NamedTuple):
    """One assignment in a gradebook. A student who is not in ``points`` gets an empty cell."""

    title: str
    maximum: float
    points: Mapping[Student, float]


def read_table(text: str) -> list[list[str]]:
    """Returns the rows of a CSV file. One that a spreadsheet has saved again may have semicolons or tabs."""
    text = text.lstrip("\ufeff")
    csv.field_size_limit(_MAX_WORKSHEET_BYTES)  # a student's online text is one field
    delimiter = max(",;\t", key="".join(text.split("\n", _HEAD_LINES)[:_HEAD_LINES]).count)
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def gradebook_rows(site: Site, students: Sequence[Student], columns: Sequence[Column]) -> list[list[object]]:
    """Returns the table that the gradebook of Canvas or Moodle imports, with the students who come from that site."""
    is_canvas, titles = site == "canvas", [column.title for column in columns]
    rows: list[list[object]] = [["Full name", "Email address", *titles]]
    if is_canvas:
        maxima = [column.maximum for column in columns]
        rows = [["Student", "ID", "Section", *titles], ["Points Possible", "", "", *maxima]]
    for student in students:
        if student.site == site:
            cells = [
                as_number(round(each.points[student], 2)) if student in each.points else ""
                for each in columns
            ]
            rows.append([student.name, student.id, *[""] * is_canvas, *cells])
    return rows


class Worksheet:
    """Moodle's grading worksheet. Its headings are translated, so its columns are found by their contents."""

    def __init__(self, path: Path, students: Sequence[Student]) -> None:
        self._name = quoted(path, 200)
        try:
            with path.expanduser().open("rb") as file:
                self._head, *rows = read_table(decode(file.read(_MAX_WORKSHEET_BYTES))) or [[]]
        except (OSError, csv.Error) as error:
            cause = quoted(getattr(error, "strerror", None) or error, 200)
            raise HatredError(msg("Cannot read {file}. {cause}", file=self._name, cause=cause)) from error
        self._rows = [row + [""] * (len(self._head) - len(row)) for row in rows if any(row)]
        self._by_id = {number[0]: row for row in self._rows if (number := re.search(r"\d+", row[0]))}
        self._grade = self._grade_column()
        if not any(each.site == "moodle" and each.id in self._by_id for each in students):
            raise HatredError(
                msg(
                    "Nobody in the download is in {file}. Both must come from the same assignment in Moodle.",
                    file=self._name,
                )
            )

    def _grade_column(self) -> int:
        """Returns the index of the grade column. It is followed by the maximum, the same in every row, and then by
        text.
        """
        columns = [{row[index].strip() for row in self._rows} for index in range(len(self._head))]
        for index in reversed(range(1, len(columns) - 2)):
            grades, maximum, after = columns[index : index + 3]
            is_maximum = len(maximum) == 1 and all(map(_NUMBER.fullmatch, maximum))
            if (
                is_maximum
                and all(map(_NUMBER.fullmatch, grades - {""}))
                and not any(map(_NUMBER.fullmatch, after))
            ):
                return index
        raise HatredError(
            msg(
                "{file} is not Moodle's grading worksheet of an assignment that is graded in points.",
                file=self._name,
            )
        )

    def fill_in(self, marks: Sequence[Mark], path: Path) -> list[Student]:
        """Writes a copy of the worksheet with the grades filled in. Returns the students who have no row in it."""
        missing = []
        for student, share in marks:
            if student.site == "moodle" and (row := self._by_id.get(student.id)):
                maximum = row[self._grade + 1]
                grade = f"{share * float(maximum.replace(',', '.')):.2f}"
                row[self._grade] = grade.replace(".", ",") if "," in maximum else grade
            else:
                missing.append(student)
        write_table([list(map(Verbatim, row)) for row in (self._head, *self._rows)], path)
        return missing


def write_gradebook(
    marks: Sequence[Mark], points: float, stem: Path, title: str, worksheet: Worksheet | None
) -> list[Phrase]:
    """Writes ``STEM-canvas.csv`` or ``STEM-moodle.csv`` if the marks allow it, and returns messages for the teacher."""
    sites, said = {mark.student.site for mark in marks}, list[Phrase]()
    if worksheet:
        missing = worksheet.fill_in(marks, path := stem.with_name(f"{stem.name}-moodle.csv"))
        said.append(msg("Upload “{path}” to Moodle as the grading worksheet.", path=quoted(path, 200)))
    elif "canvas" in sites:
        column = Column(title, points, {student: share * points for student, share in marks})
        rows = gradebook_rows("canvas", [mark.student for mark in marks], [column])
        missing = [mark.student for mark in marks if mark.student.site != "canvas"]
        write_table(rows, path := stem.with_name(f"{stem.name}-canvas.csv"))
        said.append(
            msg(
                "Import “{path}” into Canvas's gradebook. It fills the column “{title}”.",
                path=quoted(path, 200),
                title=title,
            )
        )
    elif "moodle" in sites:
        return [msg("To fill in Moodle's grading worksheet, add --worksheet FILE.")]
    elif "anonymous canvas" in sites:
        return [msg("An anonymous download from Canvas has no user ids, so its marks cannot be imported.")]
    else:
        return []
    if missing:
        said.append(
            msg("These marks are not in that file: {names}.", names=", ".join(each.name for each in missing))
        )
    return said


def as_number(value: float) -> float:
    """Returns a whole number as an int, which has no decimal point, so that a spreadsheet in any language reads it."""
    return int(value) if value == int(value) else value


def write_table(rows: Sequence[Sequence[object]], path: Path, lang: str = "en") -> None:
    try:
        write_csv(rows, path, lang)
    except OSError as error:
        raise HatredError(msg("Writing the table failed. {cause}", cause=quoted(error, 300))) from error
