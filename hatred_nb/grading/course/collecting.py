"""Turns a download into a folder for each student, with the notebook under the name that nbgrader expects."""

import json
import re
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import nbformat

from hatred_nb.engine.records.files import write_atomically
from hatred_nb.grading.course.repair import answered, plain_cell
from hatred_nb.grading.gradebooks import Student
from hatred_nb.grading.handins import Handin, copy_number, handins_of
from hatred_nb.i18n import HatredError, Phrase, msg, quoted, say
from hatred_nb.usercode.folders import LITTER, copy_files, files_of
from hatred_nb.usercode.loading import is_notebook, read_file

# The parts of a name that some system forbids, and brackets, which nbgrader reads as a pattern.
_UNUSABLE = re.compile(r'[<>:"/\\|?*\[\]]|^\.+|[. ]+$|(?i:(?<=^con|^prn|^aux|^nul)$)')


class Entry(NamedTuple):
    student: Student
    notes: list[str]  # remarks for the teacher


class Roster:
    """Maps folders to students for one assignment. It is stored on disk, so that a later download uses the same
    folders.
    """

    def __init__(self, course: Path, week: str) -> None:
        self._file = course / "downloaded" / week / "students.json"
        try:
            stored = json.loads(self._file.read_bytes()) if self._file.exists() else {}
            self.entries: dict[str, Entry] = {
                folder: Entry(Student(*each["student"]), each["notes"]) for folder, each in stored.items()
            }
        except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
            raise HatredError(
                msg("Cannot read {file}. {cause}", file=str(self._file), cause=quoted(error, 200))
            ) from error

    def save(self) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        stored = {folder: entry._asdict() for folder, entry in self.entries.items()}
        write_atomically(self._file, json.dumps(stored, ensure_ascii=False, indent=1))

    def folder_for(self, handin: Handin) -> str:
        """Returns the student's folder name, old or new. It matches by id if there is one, since a site may change
        a name.
        """
        student = handin.student
        for folder, (known, _) in self.entries.items():
            if known[1:] == student[1:] if student.id else known == student:
                return folder
        taken = {folder.casefold() for folder in self.entries}
        names = [handin.label, *([f"{student.name} ({student.id})"] if student.id else [])]
        names += [f"{handin.label} ({number})" for number in range(2, len(taken) + 3)]
        usable = (_UNUSABLE.sub("_", name) or "_" for name in names)
        return next(name for name in usable if name.casefold() not in taken)


def read_download(download: Path, scratch: Path) -> tuple[list[Handin], list[str]]:
    """Returns the hand-ins, and the names of the files that belong to no student."""
    files = files_of(download, scratch)
    handins = handins_of(files)
    owned = {file.name for each in handins for file in each.files.values()}
    return handins, [
        quoted(file.name, 200) for file in files if file.name not in owned and file.refusal != LITTER
    ]


def collect(handins: Iterable[Handin], released: Path, roster: Roster, target: Path) -> list[str]:
    """Writes each hand-in to ``target/NAME``, enters it in the roster, and returns those names."""
    assignment, folders = nbformat.read(released, 4), []
    for handin in handins:
        folder = roster.folder_for(handin)
        (target / folder).mkdir(parents=True, exist_ok=True)
        notes = _write(handin, assignment, target / folder / released.name)
        roster.entries[folder] = Entry(handin.student, [say(note) for note in notes])
        folders.append(folder)
    return folders


def _write(handin: Handin, assignment: Any, path: Path) -> list[Phrase]:
    """Writes a hand-in's notebook to ``path`` with its other files beside it, and returns notes for the teacher.

    Of several notebooks, it takes the one with the most answers, and among equals the latest copy.
    """
    paths, notes, notebooks = handin.paths(), list[Phrase](), {}
    for name in handin.code():
        try:
            notebooks[name] = _as_notebook(read_file(paths[name], name.name))
        except HatredError as error:
            notes.append(error)
    notes += [
        msg("Left out: {names}. {reason}", names=quoted(name, 100), reason=file.refusal)
        for name, file in handin.files.items()
        if file.refusal and file.refusal != LITTER
    ]
    if not notebooks:
        names = ", ".join(quoted(name, 100) for name in list(handin.files)[:5])
        return [msg("There is no notebook to mark among these files: {names}.", names=names), *notes]

    def rank(name: PurePosixPath) -> tuple[object, ...]:
        return (
            answered(notebooks[name], assignment),
            is_notebook(name.name),
            path.stem in name.name,
            copy_number(name),
        )

    main = max(notebooks, key=rank)
    if others := [quoted(name, 100) for name in notebooks if name != main and is_notebook(name.name)]:
        notes.append(
            msg("{file} is marked, and not {others}.", file=quoted(main, 100), others=", ".join(others))
        )
    beside = {
        name.relative_to(main.parent): file
        for name, file in paths.items()
        if name.is_relative_to(main.parent) and not is_notebook(name.name) and name.name != "timestamp.txt"
    }
    copy_files(beside, path.parent)
    # errors="replace" is for lone surrogates in the text, which UTF-8 cannot encode.
    path.write_text(nbformat.v4.writes(notebooks[main]), encoding="utf-8", errors="replace")
    return notes


def _as_notebook(content: Any) -> Any:
    """Returns the content as a notebook. A script is split at the comments that an export puts before each cell."""
    if isinstance(content, str):
        parts = re.split(r"(?m)^# (?:In\[.*\]:|%%.*)$", content)
        content = nbformat.v4.new_notebook(
            cells=[plain_cell("code", part.strip("\n"), number) for number, part in enumerate(parts)]
        )
    return content


def move_into_place(collected: Path, submitted: Path, replaced: Path) -> None:
    """Copies a collected folder to ``submitted``.

    If a different one is there, it is moved into ``replaced``, since the teacher may have corrected it.
    """
    if submitted.exists():
        if _contents(submitted) == _contents(collected):
            return
        replaced.mkdir(parents=True, exist_ok=True)
        submitted.rename(next(path for number in count(1) if not (path := replaced / str(number)).exists()))
    shutil.copytree(collected, submitted)


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
