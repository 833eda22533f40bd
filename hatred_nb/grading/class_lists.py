"""Reads a class's list: typed names, or a table that Canvas or Moodle has exported."""

import csv
import re

from hatred_nb.engine.records.fields import MAX_NAME_LENGTH
from hatred_nb.grading.gradebooks import Student, read_table
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.names import tidy_name

MAX_LIST_BYTES = 1_000_000
TOO_LARGE = msg("The file is larger than 1 MB, so it cannot be a class’s list.")
_EMAIL = re.compile(r"[^@\s]{1,64}@[^@\s]{1,255}")
_LIST_NUMBER = re.compile(r"^(\d+[.)]?|[-•*])(\s+|$)")
_CANVAS_NAMES = ("student", "lastname", "firstname")
_CANVAS_TEST_STUDENT = ("Student, Test", "Test Student", "Student Test")
_NAME_HEADINGS = {
    *("name", "names", "full name", "first name", "last name", "surname", "student", "pupil"),
    *("имя", "фамилия", "полное имя", "фио", "фамилия и имя", "ученик"),
}


def read_class_list(text: str) -> list[Student]:
    """Returns the students, with their ids if the text is a table from Canvas or Moodle."""
    if "\0" in text:
        raise HatredError(msg("This is not a text file. Save the list as CSV, and try again."))
    try:
        rows = [cells for row in read_table(text) if any(cells := [cell.strip() for cell in row])]
    except csv.Error as error:
        raise HatredError(msg("The list cannot be read. {cause}", cause=quoted(error, 200))) from error
    students = _from_canvas(rows) or _from_moodle(rows) or _under_headings(rows) or _typed(text)
    if not students:
        raise HatredError(msg("There are no names in this list. Write one on each line."))
    return students


def _name(*parts: str) -> str:
    return tidy_name(" ".join(parts))[:MAX_NAME_LENGTH].strip()


def _from_canvas(rows: list[list[str]]) -> list[Student]:
    """Reads Canvas's gradebook, which has the name in one or two columns, and then the user's id."""
    for index, row in enumerate(rows):
        head = [cell.lower() for cell in row[:3]]
        if head[0] in _CANVAS_NAMES and "id" in head:
            column = head.index("id")
            found = [
                (_name(*each[:column]), each[column]) for each in rows[index + 1 :] if len(each) > column
            ]
            return [
                Student(name, "canvas", number)
                for name, number in dict.fromkeys(found)
                if name and number.isdecimal() and name not in _CANVAS_TEST_STUDENT
            ]
    return []


def _from_moodle(rows: list[list[str]]) -> list[Student]:
    """Reads a table with email addresses. Moodle translates its headings, so the columns are found by their contents.

    The name is in the first two columns. In a grading worksheet the first of those is a number, like "Participant 7".
    """
    students = {}
    for row in rows:
        if column := next((index for index, cell in enumerate(row) if _EMAIL.fullmatch(cell)), None):
            parts = [cell for cell in row[:column] if cell]
            if parts and parts[0].rstrip(".)")[-1:].isdecimal():
                parts = parts[1:] or parts
            students[row[column]] = Student(_name(*parts[:2]), "moodle", row[column])
    return [student for student in students.values() if student.name]


def _under_headings(rows: list[list[str]]) -> list[Student]:
    """Reads any other table whose headings say where the names are."""
    for index, row in enumerate(rows):
        columns = [place for place, cell in enumerate(row) if cell.lower() in _NAME_HEADINGS]
        if columns and (len(row) > 1 or index == 0):
            # With one heading, a comma in a row is part of the name.
            cells = (
                [", ".join(each)]
                if len(row) == 1
                else [each[place] for place in columns if place < len(each)]
                for each in rows[index + 1 :]
            )
            return [Student(name) for parts in cells if (name := _name(*parts))]
    return []


def _typed(text: str) -> list[Student]:
    """Reads a name from each line, or several names with commas between them from a single line."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1 and lines[0].count(",") > 1:
        lines = lines[0].split(",")
    names = [_LIST_NUMBER.sub("", tidy_name(re.sub(r'[;"]', " ", line))).strip(" ,") for line in lines]
    for name in names:
        if len(name) > MAX_NAME_LENGTH:
            raise HatredError(
                msg("“{text}” is too long for a name. Write one name on each line.", text=quoted(name, 60))
            )
    return [Student(name) for name in names if name]
