"""``hatred mark``: runs nbgrader on a download, and writes the feedback and a file of marks."""

import logging
import os
import sysconfig
import tempfile
import warnings
from collections import Counter
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import rmtree
from traitlets.config.loader import PyFileConfigLoader

from hatred_nb.grading.course.collecting import Entry, Roster, collect, move_into_place, read_download
from hatred_nb.grading.course.plugins import NOTES, configure, released_notebook, score_of
from hatred_nb.grading.gradebooks import Mark, Student, Worksheet, as_number, write_gradebook, write_table
from hatred_nb.i18n import HatredError, Phrase, either, get_language, msg, plural, quoted, say, set_language

_CONFIG = "nbgrader_config.py"


class Row(NamedTuple):
    folder: str
    student: Student
    score: float | None  # None if there was nothing to mark
    notes: list[str]


class _LastError(logging.Handler):
    """Records the cause of a failure from nbgrader's log, since the error that nbgrader raises lacks it."""

    cause = ""

    def emit(self, record: logging.LogRecord) -> None:
        self.cause = self.cause or (
            "" if record.getMessage().startswith("There was an error") else record.getMessage()
        )


class Assignment:
    """One week of the course in the working folder."""

    def __init__(self, week: str) -> None:
        if not Path(_CONFIG).is_file():
            raise HatredError(
                msg(
                    "Run this in a course's folder, which “hatred course” makes. There is no {file} here.",
                    file=_CONFIG,
                )
            )
        lang = get_language()
        self._config = PyFileConfigLoader(_CONFIG, str(Path.cwd())).load_config()
        set_language(lang)  # loading the configuration has set the course's language, so restore ours
        configure(self._config)  # the configuration of a course from an earlier release does not call this
        self._course = CourseDirectory(config=self._config)
        self._root, self._week = Path(self._course.root), week
        weeks = sorted(
            path.parent.name for path in self._root.glob(f"{self._course.source_directory}/*/*.ipynb")
        )
        if week not in weeks:
            raise HatredError(
                msg(
                    "There is no assignment “{name}”. Choose {names}.",
                    name=quoted(week),
                    names=either(weeks or ["—"]),
                )
            )
        self._course.assignment_id = week
        # nbgrader runs alembic by name, and the environment may not be activated.
        os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
        self._roster = Roster(self._root, week)
        self._failures: dict[str, str] = {}

    def mark(self, download: Path | None, worksheet: Path | None, title: str) -> Iterator[Phrase | str]:
        """Marks the hand-ins in the download, or all collected ones if there is none. Yields the lines to print."""
        with self._gradebook() as gradebook:
            is_known = any(each.name == self._week for each in gradebook.assignments)
        is_released = is_known and self._folder("release", ".").exists()
        if not is_released and (cause := self._convert(GenerateAssignment, "*")):
            raise HatredError(msg("nbgrader failed. {cause}", cause=cause))
        if download and download.resolve() != (self._root / self._course.submitted_directory).resolve():
            fresh, sheet = yield from self._collect(download, worksheet)
        else:
            students = [each.student for each in self._roster.entries.values()]
            fresh, sheet = None, Worksheet(worksheet, students) if worksheet else None
        everybody = sorted(
            path.name
            for path in self._root.glob(f"{self._course.submitted_directory}/*")
            if self._folder("submitted", path.name).is_dir()
        )
        if not everybody:
            raise HatredError(
                msg("Nothing has been handed in for {week}. Name the download too.", week=self._week)
            )
        todo = [
            each
            for each in everybody
            if fresh is None or each in fresh or not self._folder("feedback", each).exists()
        ]
        for number, folder in enumerate(todo, 1):
            yield msg("Marking {number} of {total}: {name}", number=number, total=len(todo), name=folder)
            self._mark(folder)
        yield from self._write_marks(everybody, sheet, title)

    def _collect(
        self, download: Path, worksheet: Path | None
    ) -> Generator[Phrase, None, tuple[list[str], Worksheet | None]]:
        with tempfile.TemporaryDirectory(prefix="hatred-") as scratch:
            handins, strays = read_download(download, Path(scratch))
            if not handins:
                raise HatredError(msg("There are no hand-ins in “{path}”.", path=quoted(download, 200)))
            sheet = Worksheet(worksheet, [each.student for each in handins]) if worksheet else None
            collected = Path(scratch, "collected")
            folders = collect(handins, released_notebook(self._course, self._week), self._roster, collected)
            for folder in folders:  # their old marks are for work that is being replaced
                self._forget(folder)
            self._roster.save()
            for folder in folders:
                move_into_place(
                    collected / folder,
                    self._folder("submitted", folder),
                    self._root / "replaced" / folder / self._week,
                )
        if strays:
            yield msg("These files are nobody's: {names}.", names=", ".join(strays))
        return folders, sheet

    def _forget(self, folder: str) -> None:
        for step in ("autograded", "feedback"):
            if self._folder(step, folder).exists():
                rmtree(str(self._folder(step, folder)))

    def _mark(self, folder: str) -> None:
        self._forget(folder)
        if not any(self._folder("submitted", folder).glob("*.ipynb")):
            return
        if cause := self._convert(Autograde, folder) or self._convert(GenerateFeedback, folder):
            self._failures[folder] = say(msg("nbgrader failed. {cause}", cause=cause))

    def _convert(self, step: Any, student: str) -> str:
        """Runs one nbgrader step for a student. Returns the cause of its failure, or "" if it succeeded."""
        log = logging.Logger("nbgrader", logging.ERROR)
        log.addHandler(errors := _LastError())
        self._course.student_id = student
        try:
            with warnings.catch_warnings(
                action="ignore"
            ):  # warnings from nbgrader's libraries are of no use to a teacher
                step(coursedir=self._course, config=self._config.copy(), log=log, force=True).start()
        except NbGraderException as error:
            return quoted((errors.cause or str(error)).strip().splitlines()[-1], 300)
        return ""

    def _write_marks(
        self, folders: list[str], worksheet: Worksheet | None, title: str
    ) -> Iterator[Phrase | str]:
        with self._gradebook() as gradebook:
            assignment = gradebook.find_assignment(self._week)
            points, scores = (
                as_number(assignment.max_score),
                {each.student_id: score_of(each) for each in assignment.submissions},
            )
        rows = [self._row(folder, scores) for folder in folders]
        (stem := Path("marks", self._week)).parent.mkdir(exist_ok=True)
        count = Counter(row.student.name for row in rows)
        names = {row.folder: row.student.name if count[row.student.name] == 1 else row.folder for row in rows}
        table = [[names[row.folder], row.student.id, row.score, points, " ".join(row.notes)] for row in rows]
        write_table(
            [["name", "id", "score", "max_score", "notes"], *table],
            path := Path(f"{stem}.csv"),
            get_language(),
        )
        marks = [Mark(row.student, row.score / (points or 1)) for row in rows if row.score is not None]
        yield plural(
            "{n} student is marked. The marks are in “{path}”, and the feedback is in “{folder}”.",
            "{n} students are marked. The marks are in “{path}”, and the feedback is in “{folder}”.",
            len(marks),
            path=str(path),
            folder=self._course.feedback_directory,
        )
        yield from write_gradebook(marks, points, stem, title or self._week, worksheet)
        flagged = [row for row in rows if row.notes]
        yield msg("These need a look:") if flagged else msg("Nobody's work needs a look.")
        for row in flagged:
            score = (
                msg("no mark")
                if row.score is None
                else msg("{score} of {points}", score=row.score, points=points)
            )
            yield f"  {row.folder} ({say(score)}): " + "\n    ".join(row.notes)

    def _row(self, folder: str, scores: dict[str, float]) -> Row:
        student, notes = self._roster.entries.get(folder, Entry(Student(folder), []))
        notes, marked = notes.copy(), self._folder("autograded", folder)
        if (marked / NOTES).exists():
            notes += (marked / NOTES).read_text("utf-8").splitlines()
        score = scores.get(folder) if marked.exists() else None
        if folder in self._failures:
            notes.append(self._failures[folder])
        elif score == 0:
            notes.append(say(msg("No task earned a point.")))
        elif score is None and not notes:
            notes.append(
                say(
                    msg(
                        "There is no notebook to mark among these files: {names}.",
                        names=", ".join(path.name for path in self._folder("submitted", folder).iterdir())
                        or "—",
                    )
                )
            )
        return Row(folder, student, score, notes)

    def _folder(self, step: str, student: str) -> Path:
        return Path(self._course.format_path(getattr(self._course, f"{step}_directory"), student, self._week))

    def _gradebook(self) -> Any:
        return Gradebook(self._course.db_url, self._course.course_id)
