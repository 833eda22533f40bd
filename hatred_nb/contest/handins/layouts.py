"""Whose each file is, as Moodle, Canvas, nbgrader and people lay them out."""

import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath
from typing import NamedTuple

from hatred_nb.i18n import quoted
from hatred_nb.usercode.folders import LITTER, File
from hatred_nb.usercode.reading import is_code

_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL)
_CANVAS = re.compile(
    r"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>\d+)_(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))+(?=\.|$)")  # from Canvas for a second upload, or from a browser
_LONGEST_NAME = 60

Files = dict[PurePosixPath, File]  # by the names that their author gave them


class Layout(NamedTuple):
    students: list[tuple[str, Files]]  # whom Moodle or Canvas names
    folders: dict[str, Files]  # other folders, which may be students or the helpers of loose files
    loose: Files


def layout_of(files: list[File]) -> Layout:
    named = _unwrapped({file.name: file for file in files})
    students: dict[tuple[str, str], Files] = defaultdict(dict)
    folders: dict[str, Files] = defaultdict(dict)
    loose: Files = {}
    is_canvas = _is_from_canvas(named)
    for name, file in sorted(named.items(), key=lambda item: _upload(item[0])):
        if not file.path and len(name.parts) == 1 and not _student(name, is_canvas):
            loose[name] = file
        elif found := _student(name, is_canvas):
            student, own_name = found
            students[student][own_name] = file  # a later upload replaces an earlier one
        elif len(name.parts) > 1:
            folders[name.parts[0]][_without_zips(name.parts[1:])] = file
        else:
            loose[name] = file
    count = Counter(
        name for name, _ in students
    )  # there are namesakes, and blind marking calls all "Participant"
    listed = [
        (student_name(name) + (f" ({number})" if count[name] > 1 else ""), own)
        for (name, number), own in sorted(students.items())
    ]
    return Layout(listed, dict(folders), loose)


def student_name(text: str) -> str:
    return quoted(re.sub(r"\.zip$", "", text, flags=re.IGNORECASE).strip(), _LONGEST_NAME)


def without_copy_number(name: PurePosixPath) -> PurePosixPath:
    return name.parent / (_COPY_NUMBER.sub("", name.name, count=1) or name.name)


def _unwrapped(files: Files) -> Files:
    """Without the folder that wraps a whole class, as when a folder is zipped, or nbgrader's course around it."""
    while True:
        code = [name for name in files if is_code(name.name) and files[name].path]
        tops = {name.parts[0] for name in code}
        if {"nbgrader_config.py", "submitted"} <= tops:
            top = "submitted"
        elif len(tops) == 1 and _holds_a_class(code, files):
            (top,) = tops
        else:
            return files
        files = {
            name.relative_to(top): file
            for name, file in files.items()
            if name.parts[0] == top and len(name.parts) > 1
        }


def _holds_a_class(code: list[PurePosixPath], files: Files) -> bool:
    """As opposed to being the folder of the only student who has handed in any code."""
    top = code[0].parts[0]
    if len(code[0].parts) == 1 or _student(code[0], False):
        return False
    inside = [PurePosixPath(*name.parts[1:]) for name in code]
    is_nbgraders = any(name.match(f"{top}/*/timestamp.txt") and len(name.parts) == 3 for name in files)
    has_rivals = any(
        len(name.parts) > 1 and name.parts[0] != top and file.refusal != LITTER
        for name, file in files.items()
    )
    is_named = top == "submitted" or any(_student(name, False) for name in inside)
    return is_named or (len(inside) > 1 and not is_nbgraders and not has_rivals)


def _is_from_canvas(files: Files) -> bool:
    tops = {name.parts[0] for name, file in files.items() if is_code(name.name) and file.path}
    found = [_CANVAS.fullmatch(top) for top in tops]
    # Names such as bot_2024_10_05.py are dates.
    return (
        all(found)
        and len({each["id"] for each in found if each}) == len({each["name"] for each in found if each}) > 1
    )


def _student(name: PurePosixPath, is_canvas: bool) -> tuple[tuple[str, str], PurePosixPath] | None:
    """The student's name and number, and the file's name as it was uploaded."""
    top, *rest = name.parts
    found = _MOODLE.fullmatch(top)
    if not found and (found := _CANVAS.fullmatch(top)) and not is_canvas:
        found = found if min(len(found["id"]), len(found["upload"] or "000")) >= 3 else None
    if not found or top.startswith("._"):
        return None
    own = _without_zips((*filter(None, [found["file"]]), *rest) or (top,))
    if found.re is _CANVAS and not rest:
        own = without_copy_number(own) if is_code(own.name) else own
    return (found["name"], found["id"] or ""), own


def _upload(name: PurePosixPath) -> int:
    found = _CANVAS.fullmatch(name.parts[0])
    return int(found["upload"] or 0) if found else 0


def _without_zips(parts: tuple[str, ...]) -> PurePosixPath:
    return PurePosixPath(
        *(re.sub(r"(?<=[^.])\.zip$", "", part, flags=re.IGNORECASE) for part in parts[:-1]), parts[-1]
    )
