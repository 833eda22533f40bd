"""Writes marks as the files that Canvas and Moodle import."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hatred_nb.engine.records.files import decode
from hatred_nb.grading.handins import Student
from hatred_nb.i18n import HatredError, Phrase, msg, quoted
from hatred_nb.stats.csv_files import Verbatim, write_csv

_MAX_WORKSHEET_BYTES = 20_000_000
_NUMBER = re.compile(r"\d+([.,]\d+)?")


class Mark(NamedTuple):
    student: Student
    share: float  # the fraction of the full mark


class Worksheet:
    """Moodle's grading worksheet. Its headings are translated, so its columns are found by their contents."""

    def __init__(self, path: Path, students: Sequence[Student]) -> None:
        self._name = quoted(path, 200)
        try:
            with path.expanduser().open("rb") as file:
                text = decode(file.read(_MAX_WORKSHEET_BYTES)).lstrip("\ufeff")
            csv.field_size_limit(_MAX_WORKSHEET_BYTES)  # a student's online text is one field
            # A worksheet that a spreadsheet has saved again may have semicolons or tabs.
            delimiter = max(",;\t", key=text.partition("\n")[0].count)
            self._head, *rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)) or [[]]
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
        rows: list[list[object]] = [["Student", "ID", "Section", title], ["Points Possible", "", "", points]]
        rows += [
            [student.name, student.id, "", as_number(round(share * points, 2))]
            for student, share in marks
            if student.site == "canvas"
        ]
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
