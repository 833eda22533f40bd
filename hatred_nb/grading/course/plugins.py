"""nbgrader's plugins for a course, which its own commands and ``hatred mark`` share."""

import tempfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat
from nbgrader.converters import Autograde
from nbgrader.plugins import CsvExportPlugin, ExtractorPlugin, FileNameCollectorPlugin
from nbgrader.preprocessors import Execute, NbGraderPreprocessor
from traitlets import Integer
from traitlets.config import Config

from hatred_nb.grading.course.collecting import Roster, collect, read_download
from hatred_nb.grading.course.execution import STUB, UNTOUCHED, run_notebook
from hatred_nb.grading.course.repair import repaired, role_of
from hatred_nb.grading.gradebooks import as_number
from hatred_nb.i18n import HatredError, Phrase, msg, say
from hatred_nb.stats.csv_files import write_csv
from hatred_nb.usercode.loading import Cell
from hatred_nb.usercode.student_process import Files, Limits

NOTES = ".notes.txt"  # a file beside an autograded notebook, which says why the teacher should look at it
_COLUMNS = "assignment duedate timestamp student_id last_name first_name email raw_score late_submission_penalty score max_score"


def configure(config: Config) -> None:
    """Installs these plugins in nbgrader's configuration. A course's ``nbgrader_config.py`` calls it."""
    config.ZipCollectApp.extractor_plugin = Extractor
    config.ZipCollectApp.collector_plugin = Collector
    config.ExportApp.plugin_class = Exporter
    config.CourseDirectory.ignore = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback", NOTES]
    usual = Autograde.class_traits()
    config.Autograde.sanitize_preprocessors = [Repair, *usual["sanitize_preprocessors"].default()]
    config.Autograde.autograde_preprocessors = [
        Run if each is Execute else each for each in usual["autograde_preprocessors"].default()
    ]


def released_notebook(coursedir: Any, week: str, name: str = "") -> Path:
    folder = Path(coursedir.format_path(coursedir.release_directory, ".", week))
    found = [folder / f"{name}.ipynb"] if name else sorted(folder.glob("*.ipynb"))
    if len(found) != 1 or not found[0].exists():
        raise HatredError(
            msg(
                "{folder} must hold the assignment's one notebook. Run: nbgrader generate_assignment {week} --force",
                folder=str(folder),
                week=week,
            )
        )
    return found[0]


class Extractor(ExtractorPlugin):
    """Reads the downloads as the contest does, and leaves a folder for each student."""

    def extract(self, archive_path: str, extracted_path: str) -> None:
        app: Any = self.parent
        archive, week = Path(archive_path), app.coursedir.assignment_id
        zips = sorted(archive.glob("*.zip"), key=lambda path: path.stat().st_mtime)
        try:
            roster, released = Roster(Path(app.coursedir.root), week), released_notebook(app.coursedir, week)
            for download in zips if len(zips) == len(list(archive.glob("[!.]*"))) else [archive]:
                with tempfile.TemporaryDirectory() as scratch:
                    handins, strays = read_download(download, Path(scratch))
                    for folder in collect(handins, released, roster, Path(extracted_path)):
                        for note in roster.entries[folder].notes:
                            self.log.warning("%s: %s", folder, note)
                if strays:
                    self.log.warning("%s", msg("These files are nobody's: {names}.", names=", ".join(strays)))
            roster.save()
        except HatredError as error:
            app.fail("%s", error)


class Collector(FileNameCollectorPlugin):
    def collect(self, submitted_file: str) -> dict[str, str]:
        app: Any = self.parent
        student, *rest = (
            Path(submitted_file).relative_to(app._format_collect_path(app.extracted_directory)).parts
        )
        return {"student_id": student, "file_id": str(Path(*rest))}


class Repair(NbGraderPreprocessor):
    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        notebook, notes = repaired(nb, _assignment(self, resources))
        _tell_the_teacher(self, resources, notes)
        return notebook, resources


class Run(Execute):
    """Runs a notebook in place of nbgrader's kernel, which cannot be confined to a folder or survive a crash."""

    memory = Integer(2000, help="The megabytes of memory that a notebook may take.").tag(config=True)

    def preprocess(self, nb: Any, resources: Any = None, km: Any = None) -> tuple[Any, Any]:
        released = _assignment(self, resources).cells
        tags = {
            cell.source: (UNTOUCHED, STUB) if role_of(cell) == "answer" else (UNTOUCHED,) for cell in released
        }
        code = dict(enumerate((cell for cell in nb.cells if cell.cell_type == "code"), 1))
        cells = [
            Cell(
                number,
                cell.source,
                (role_of(cell), *cell.metadata.get("tags", ()), *tags.get(cell.source, ())),
            )
            for number, cell in code.items()
        ]
        course, main = (
            Path(_coursedir(self).root),
            PurePosixPath(f"{resources['nbgrader']['notebook']}.ipynb"),
        )
        folder = Path(resources["metadata"]["path"])
        paths = {
            PurePosixPath(path.relative_to(folder).as_posix()): path
            for path in folder.rglob("*")
            if path.is_file()
        }
        del paths[main]  # the student's code must not read the notebook, which now holds the hidden tests
        files = Files(
            paths,
            main,
            [course, course / _coursedir(self).source_directory, Path(__file__).with_name("templates")],
        )
        results, notes = run_notebook(cells, files, Limits(self.timeout or 1e9, self.memory), course)
        for number, ran in results.items():
            code[number].execution_count = number
            code[number].outputs = [nbformat.v4.new_output(**output) for output in ran.outputs]
        _tell_the_teacher(self, resources, notes)
        return nb, resources


def _coursedir(preprocessor: Any) -> Any:
    return preprocessor.parent.parent.coursedir


def _assignment(preprocessor: Any, resources: Any) -> Any:
    names = resources["nbgrader"]
    return nbformat.read(
        released_notebook(_coursedir(preprocessor), names["assignment"], names["notebook"]), 4
    )


def _tell_the_teacher(preprocessor: Any, resources: Any, notes: Sequence[Phrase]) -> None:
    names, coursedir = resources["nbgrader"], _coursedir(preprocessor)
    folder = Path(
        coursedir.format_path(coursedir.autograded_directory, names["student"], names["assignment"])
    )
    for note in notes:
        preprocessor.log.warning("%s: %s", names["student"], say(note))
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / NOTES).open("a", encoding="utf-8") as file:
            print(say(note), file=file)


def score_of(submission: Any) -> float:
    return as_number(max(0, submission.score - submission.late_submission_penalty))


class Exporter(CsvExportPlugin):
    """Exports nbgrader's usual columns. nbgrader's exporter quotes no commas, and writes in the system's encoding."""

    def export(self, gradebook: Any) -> None:
        rows: list[list[object]] = [[*_COLUMNS.split()]]
        for assignment in gradebook.assignments:
            submissions = {each.student_id: each for each in assignment.submissions}
            for student in gradebook.students:
                if all(
                    not some or name in map(str, some)
                    for name, some in ((assignment.name, self.assignment), (student.id, self.student))
                ):
                    work = submissions.get(student.id)
                    scores = (work.score, work.late_submission_penalty, score_of(work)) if work else (0, 0, 0)
                    rows.append(
                        [assignment.name, assignment.duedate, work and work.timestamp]
                        + [student.id, student.last_name, student.first_name, student.email]
                        + [as_number(each) for each in (*scores, assignment.max_score)]
                    )
        self.log.info("Exporting grades to %s", self.to or "grades.csv")
        write_csv(rows, self.to or "grades.csv")
