"""Sorts a download from Moodle, Canvas, nbgrader or a plain folder into one hand-in for each student."""

import os
import re
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hatred_nb.grading.gradebooks import Site, Student
from hatred_nb.i18n import HatredError, msg, quoted
from hatred_nb.usercode.folders import LITTER, OUTSIDE, File, files_beside, files_of, name_on_disk
from hatred_nb.usercode.loading import is_code, read_cells, stem_of

_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL)
_ANONYMOUS = re.compile(
    r"(?:LATE_|late_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]{5})_(?P<upload>\d+_|(?=(text|link)\.html$))(?P<file>.+)"
)
_CANVAS = (
    r"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>NUMBER)_(?P<upload>NUMBER_|(?=(text|link)\.html$))(?P<file>.+)"
)
# A group's name may end in a small number, so the long ones of a real site are looked for first.
_CANVAS_LONG, _CANVAS_ANY = (re.compile(_CANVAS.replace("NUMBER", each)) for each in (r"\d{3,}", r"\d+"))
# The suffix that Canvas adds to a repeated upload, and a browser to a repeated download.
_COPY_NUMBER = re.compile(r"(-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d+| ?\(\d+\))+(?=\.|$)")
_LONGEST_NAME = 60
DEFINES_BOT = re.compile(
    r"^(def bot\(|class bot\b|bot\s*(:.*)?=[^=]|from (?!hatred_nb).* import .*\bbot\b)", re.MULTILINE
)

Named = dict[PurePosixPath, File]  # files by the names that their author gave them


class Handin(NamedTuple):
    label: str  # the student's name, with the id if another student has the same name
    student: Student
    files: Named
    shared: Named  # helpers and data that all the students share

    def paths(self) -> dict[PurePosixPath, Path]:
        """Returns the files that the student's code may open. ``helper-2.py`` is also there as ``helper.py``,
        if that is free.
        """
        paths = {name: file.path for name, file in (self.shared | self.files).items() if file.path}
        return {as_first_named(name): paths[name] for name in sorted(paths, key=copy_number)} | paths

    def code(self) -> list[PurePosixPath]:
        return [name for name, file in self.files.items() if file.path and is_code(name.name)]


def as_first_named(name: PurePosixPath) -> PurePosixPath:
    """Returns the name without a copy's number, and without the ``.txt`` that Notepad adds."""
    plain = _COPY_NUMBER.sub("", name.name, count=1)
    return name.parent / (re.sub(r"(?i)\.py(\.txt)?$", ".py", plain) if plain.strip(".") else name.name)


def copy_number(name: PurePosixPath) -> list[int]:
    """Returns a sort key that is larger for a later copy of a file. After the eighth copy, Canvas adds a UUID."""
    found = _COPY_NUMBER.search(name.name)
    return [] if not found else [9] if len(found[0]) > 36 else list(map(int, re.findall(r"\d+", found[0])))


def text_of(file: File) -> str:
    """Returns a file's code, or "" if it is not code or cannot be read."""
    with suppress(HatredError):
        if file.path and is_code(file.name.name):
            return "\n".join(cell.code for cell in read_cells(file.path, file.name.name))
    return ""


def one_handin(path: Path, scratch: Path) -> Handin:
    """Returns one student's hand-in, from a folder, a zip, or a file with those beside it."""
    name = name_on_disk(path.name)
    if not os.path.exists(path):  # noqa: PTH110 (unlike Path.exists, this never raises)
        raise HatredError(msg("There is no file “{path}”.", path=quoted(path, 200)))
    if path.is_dir() or path.suffix.lower() == ".zip":
        files = files_of(path, scratch)
        if sum(bool(each.student.site) for each in handins_of(files)) > 1:
            raise HatredError(
                msg("These are the hand-ins of several students. Give them to “hatred tournament”.")
            )
        return _handin(Student(name), {file.name: file for file in files}, {})
    if not is_code(name):
        raise HatredError(
            msg("{file} is not a Python file, a notebook or a zip file.", file=quoted(name, 200))
        )
    beside = {each: File(each, found) for each, found in files_beside(path).items()}
    return _handin(Student(stem_of(name)), {PurePosixPath(name): beside.pop(PurePosixPath(name))}, beside)


def handins_of(files: list[File]) -> list[Handin]:
    named = _unwrapped({file.name: file for file in files})
    senders = _senders({name.parts[0] for name, file in named.items() if file.refusal != LITTER}, named)
    students: dict[Student, Named] = defaultdict(dict)
    rest: Named = {}
    for name in sorted(named, key=lambda name: senders[name.parts[0]][2] if name.parts[0] in senders else 0):
        if name.parts[0] in senders:
            student, own_name, _ = senders[name.parts[0]]
            parts = (*filter(None, [own_name]), *name.parts[1:]) or name.parts
            students[student][_without_zips(parts)] = named[name]  # a later upload replaces an earlier one
        else:
            rest[name] = named[name]
    count = Counter(student.name.casefold() for student in students)
    handins = [_handin(student, own, {}) for student, own in sorted(students.items())]
    return _without_a_site(rest) + [
        each._replace(label=f"{each.label} ({student.id})")
        if count[student.name.casefold()] > 1 or student.site == "anonymous canvas"
        else each
        for each, student in zip(handins, sorted(students), strict=True)
    ]


def _handin(student: Student, files: Named, shared: Named) -> Handin:
    name = quoted(re.sub(r"(?i)\.zip$", "", student.name).strip(), _LONGEST_NAME)
    return Handin(name, student._replace(name=name), files, shared)


def _senders(tops: set[str], named: Named) -> dict[str, tuple[Student, str, int]]:
    """Maps each name that a course site made to the student, the file's original name, and the number of the upload."""
    found: dict[str, tuple[Site, re.Match[str]]] = {}
    patterns: dict[Site, re.Pattern[str]] = {"moodle": _MOODLE, "anonymous canvas": _ANONYMOUS}
    for site, pattern in patterns.items():
        found |= {top: (site, match) for top in tops - found.keys() if (match := pattern.fullmatch(top))}
    others = tops - found.keys()
    long = {top: match for top in others if (match := _CANVAS_LONG.fullmatch(top))}
    every = {top: match for top in others if (match := long.get(top) or _CANVAS_ANY.fullmatch(top))}
    code = {name.parts[0] for name, file in named.items() if is_code(name.name) and file.path} & others
    # A date, as in hw_2026_10_week1.ipynb, looks like ids. So short numbers count only if the whole download has
    # them.
    canvas = every if code <= every.keys() and len({match["id"] for match in every.values()}) > 1 else long
    if len({match["id"] for match in canvas.values()}) == len(
        {match.group("id", "name") for match in canvas.values()}
    ):
        found |= {top: ("canvas", match) for top, match in canvas.items()}
    return {
        top: (
            Student(match["name"], site, match["id"] or ""),
            match["file"] or "",
            int((match.groupdict().get("upload") or "0").rstrip("_")),
        )
        for top, (site, match) in found.items()
    }


def _without_a_site(files: Named) -> list[Handin]:
    """Sorts files that no course site has named: each folder is a student, and so is each loose file's name."""
    groups: dict[str, Named] = defaultdict(dict)
    for name, file in files.items():
        groups[name.parts[0] + "/" if len(name.parts) > 1 else stem_of(name.name)][name] = file
    loose = {
        name: text_of(file) for name, file in files.items() if len(name.parts) == 1 and is_code(name.name)
    }
    lines = re.findall(r"(?m)^\s*(?:from +(\w+)|import +([\w., ]+))", "\n".join(loose.values()))
    imported = set(re.findall(r"\w+", str(lines))) - sys.stdlib_module_names
    shared: Named = {}
    for key, own in list(groups.items()):
        if any(is_code(name.name) or name.suffix.lower() == ".zip" for name in own):
            is_shared = key.rstrip("/") in imported and not any(
                DEFINES_BOT.search(text_of(each)) for each in own.values()
            )
        else:
            is_shared = bool(loose) or not key.endswith("/")
        if (
            is_shared
            or key.startswith("_")
            or all(file.refusal in (LITTER, OUTSIDE) for file in own.values())
        ):
            shared |= groups.pop(key)
    return [
        _handin(Student(key[:-1]), {_without_zips(name.parts[1:]): file for name, file in own.items()}, {})
        if key.endswith("/")
        else _handin(Student(key), own, shared)
        for key, own in groups.items()
    ]


def _unwrapped(files: Named) -> Named:
    """Returns the files without any folder that wraps the whole class: a zipped folder, or an nbgrader course."""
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


def _holds_a_class(code: list[PurePosixPath], files: Named) -> bool:
    """Returns whether the top folder holds several students' work, rather than one student's."""
    top = code[0].parts[0]
    if len(code[0].parts) == 1 or _senders({top}, {}):
        return False
    if top == "submitted" or _senders({name.parts[1] for name in code}, {}):
        return True
    is_nbgraders = any(name.match(f"{top}/*/timestamp.txt") and len(name.parts) == 3 for name in files)
    has_others = any(
        len(name.parts) > 1 and name.parts[0] != top and file.refusal != LITTER
        for name, file in files.items()
    )
    return len(code) > 1 and not is_nbgraders and not has_others


def _without_zips(parts: tuple[str, ...]) -> PurePosixPath:
    return PurePosixPath(*(re.sub(r"(?i)(?<=[^.])\.zip$", "", part) for part in parts[:-1]), parts[-1])
