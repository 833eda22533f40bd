"""The course by the commands of its guide: nbgrader's own for the first week, and ``hatred mark`` for the third."""

import csv
import html
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from contextlib import chdir
from pathlib import Path

import nbformat
import pytest

import hatred_nb as hn
from hatred_nb.cli import main
from hatred_nb.grading.course.folder import SECRET, WEEKS, write_course
from tests.grading.course.answers import MISTAKES, cell_for, with_body
from tests.grading.files import write
from tests.processes import edit

pytestmark = pytest.mark.slow

SEED = "0123456789abcdef"
# Boris gets these wrong, and the rest right. His bot is legal, and no better than greedy.
BORIS = {
    "week1": {check: MISTAKES["week1"][check][0] for check in ("chance_of_any", "wait_trial")},
    "week3": {
        "can_reach": MISTAKES["week3"]["can_reach"][0],
        "good": ("return view.legal_moves[0]", "pass mark is"),
    },
}


def nbgrader(course, *arguments):
    ours = Path(hn.__file__).parent
    env = os.environ | {"PYTHONPATH": str(ours.parent), "JUPYTER_PATH": str(ours / "server" / "jupyter")}
    env["PATH"] = os.pathsep.join(
        [sysconfig.get_path("scripts"), env["PATH"]]
    )  # nbgrader runs alembic by name
    command = [sys.executable, "-m", "nbgrader", *arguments]
    done = subprocess.run(command, cwd=course, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def filled_in(course, week, student):
    """The released notebook, as this student hands it in."""
    source, released = (
        nbformat.read(course / each / week / f"{week}.ipynb", 4) for each in ("source", "release")
    )
    if student != "Clara":
        for theirs, ours in zip(released.cells, source.cells, strict=True):
            if ours.metadata.get("nbgrader", {}).get("solution"):
                theirs.source = ours.source
    if student == "Boris":
        for check, (body, _) in BORIS[week].items():
            cell = cell_for(source, check)
            released.cells[source.cells.index(cell)].source = with_body(cell, body)
    return nbformat.writes(released)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("written") / "course"
    write_course(folder, "en")
    (folder / SECRET).write_text(SEED)
    checks = folder / "source/week3-checks.py"
    edit(checks, "DEALS = 300", "DEALS = 30")  # test_checks.py shows that the real number is enough
    course = Path(shutil.move(folder, tmp_path_factory.mktemp("moved")))
    nbgrader(course, "generate_assignment", "week*")

    # The first week comes as a zip, with names as Moodle and Canvas give them.
    (course / "downloaded/week1/archive").mkdir(parents=True)
    with zipfile.ZipFile(course / "downloaded/week1/archive/class_7_download.zip", "w") as archive:
        archive.writestr(
            "Lee, Anna_101_assignsubmission_file_/week1 (1).ipynb", filled_in(course, "week1", "Lee, Anna")
        )
        archive.writestr("__MACOSX/Lee, Anna_101_assignsubmission_file_/._week1 (1).ipynb", "litter")
        archive.writestr("Boris_LATE_102_9003_week1-3.ipynb", filled_in(course, "week1", "Clara"))
        archive.writestr("Boris_LATE_102_9002_week1-2.ipynb", filled_in(course, "week1", "Boris"))
        archive.writestr("Clara_103_assignsubmission_file_week1.ipynb", filled_in(course, "week1", "Clara"))
    nbgrader(course, "zip_collect", "week1")
    nbgrader(course, "autograde", "week1")
    nbgrader(course, "generate_feedback", "week1")
    files = {f"{name}.ipynb": filled_in(course, "week3", name) for name in ("Lee, Anna", "Boris")}
    with chdir(course):
        assert main(["mark", "week3", str(write(course.parent / "week3", files))]) == 0
    nbgrader(course, "export")
    return course


def feedback(course, student, week):
    page = (course / "feedback" / student / week / f"{week}.html").read_text(encoding="utf-8")
    return " ".join(html.unescape(re.sub("<[^>]*>", "", page)).split())


def test_the_third_assignment_is_an_entry_for_the_contest(course):
    assert hn.check_entry(course / "submitted/Lee, Anna/week3/week3.ipynb", "classic")


def test_the_marks(course):
    with (course / "grades.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {row["max_score"] for row in rows} == {"10"}
    marks = {(row["student_id"], row["assignment"]): float(row["score"]) for row in rows}
    expected = {"Lee, Anna": (10, 0, 10), "Boris": (6, 0, 3), "Clara": (0, 0, 0)}
    assert marks == {(name, week): own[n] for name, own in expected.items() for n, week in enumerate(WEEKS)}


@pytest.mark.parametrize("week", BORIS)
def test_the_feedback_names_the_mistake(course, week):
    assert [words for _, words in BORIS[week].values() if words not in feedback(course, "Boris", week)] == []
    assert feedback(course, "Clara", "week1").count("Not tried yet") == 5
    assert "Not yet" not in feedback(course, "Lee, Anna", week)


@pytest.mark.parametrize("week", WEEKS)
def test_students_get_neither_the_seed_nor_a_solution(course, week):
    assert [path.name for path in (course / "release" / week).iterdir()] == [f"{week}.ipynb"]
    source = "\n".join(
        cell.source for cell in nbformat.read(course / "source" / week / f"{week}.ipynb", 4).cells
    )
    solutions = re.findall(r"(?s)BEGIN SOLUTION\n(.*?)\n *### END", source)
    secrets = [SEED, *(max(solution.splitlines(), key=len).strip() for solution in solutions)]
    released = "\n".join(
        cell.source for cell in nbformat.read(course / "release" / week / f"{week}.ipynb", 4).cells
    )
    assert len(secrets) > 3
    assert [text for text in secrets if text in released + feedback(course, "Clara", "week1")] == []
