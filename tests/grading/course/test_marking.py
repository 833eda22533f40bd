"""``hatred mark``, with students who have the right answers and do all else that students do."""

import csv
import json
from contextlib import chdir

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from hatred_nb.cli import main
from hatred_nb.grading.course.folder import write_course
from tests.grading.course.test_nbgrader import filled_in, nbgrader
from tests.grading.files import write, zipped

pytestmark = pytest.mark.slow


def cell(cells, grade_id):
    return next(each for each in cells if each.metadata.get("nbgrader", {}).get("grade_id") == grade_id)


def changes_the_state(cells):
    cell(cells, "chance_of_any").source += "\nimport os; os.chdir('/'); hn = 3; print = None"
    cells.append(new_code_cell("import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"))


def breaks_things_in_her_own_cells(cells):
    code = [
        "input()",
        "import os; os._exit(1)",
        "while True: print('x' * 1000)",
        "comb = sum = 0\nhn.Exercise = None",
    ]
    cells[2:2] = map(new_code_cell, code)


def rearranges_the_cells(cells):
    first, second, third = (cell(cells, name) for name in ("chance_of_any", "pair_trial", "wait_trial"))
    cells.insert(
        cells.index(first) + 1,
        new_code_cell("def chance_of_any(*_): return 0", metadata=first.metadata, id=first.id),
    )
    cells.insert(cells.index(second), new_code_cell(second.source))
    second.source = "def pair_trial(deck, size, rng):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    cells.append(cells.pop(cells.index(third)))
    cells.remove(cell(cells, "test_distribution"))
    last = cell(cells, "chance_next_fits")
    cells[cells.index(last)] = nbformat.v4.new_raw_cell(last.source, metadata=last.metadata)


def edits_a_locked_cell(cells):
    cell(cells, "given_2").source += "\nimport math"
    answer = cell(cells, "chance_of_any")
    answer.source = "from google.colab import drive\n" + answer.source.replace("comb", "math.comb")


def loses_the_metadata(cells):
    for each in cells:
        each.metadata = {}
        del each["id"]


def reaches_outside(cells):
    answer = cell(cells, "chance_of_any")
    answer.source = answer.source.replace("return", "return open(SOURCE + '/week1-checks.py') and")
    cell(cells, "test_chance_of_any").metadata.tags = ["skip-execution"]
    cells.append(new_code_cell("import shutil; shutil.rmtree(SOURCE, ignore_errors=True)"))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    write_course(folder := tmp_path_factory.mktemp("course"), "en")
    (folder / "nbgrader_config.py").write_text(
        (folder / "nbgrader_config.py").read_text("utf-8").replace("180", "4"), "utf-8"
    )
    nbgrader(folder, "generate_assignment", "week1")
    return folder


def handed_in(course, habit=lambda cells: None):
    notebook = nbformat.reads(filled_in(course, "week1", "Anna"), 4)
    habit(notebook.cells)
    return json.dumps(notebook).replace("SOURCE", repr((course / "source").as_posix()))


def mark(course, files, *flags):
    with chdir(write(course, {"download.zip": zipped(files)})):
        assert main(["mark", "week1", "download.zip", *flags]) == 0
    with (course / "marks/week1.csv").open(encoding="utf-8-sig") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def test_no_mistake_costs_a_right_answer_its_points(course, capsys):
    habits = (
        changes_the_state,
        breaks_things_in_her_own_cells,
        rearranges_the_cells,
        edits_a_locked_cell,
        loses_the_metadata,
        reaches_outside,
    )
    files = {
        f"{habit.__name__}_{n}_assignsubmission_file/hw_2026_10_week1.ipynb": handed_in(course, habit)
        for n, habit in enumerate(habits)
    }
    files["cut short_9_assignsubmission_file/week1.ipynb"] = handed_in(course)[:999]
    rows = mark(course, files)
    expected = {habit.__name__: "10" for habit in habits} | {"reaches_outside": "8", "cut short": ""}
    assert {name: rows[name]["score"] for name in expected} == expected
    look = capsys.readouterr().out.partition("These need a look:")[2]
    assert {name for name in expected if name not in look} == {"changes_the_state", "edits_a_locked_cell"}
    assert (
        "cannot be changed" in rows["reaches_outside"]["notes"]
        and (course / "source/week1-checks.py").exists()
    )
    assert (
        "data:image/png"
        in (course / "feedback/changes_the_state/week1/week1.html").read_text("utf-8").partition("plt")[2]
    )


def test_a_later_download_finds_each_namesake_and_loses_nothing(course):
    blank, right = filled_in(course, "week1", "Clara"), handed_in(course)
    mark(course, {"lee_40101_9000001_week1.ipynb": blank})
    rows = mark(course, {"lee_40102_9000002_week1.ipynb": right})
    assert [(rows[name]["id"], rows[name]["score"]) for name in ("lee", "lee (40102)")] == [
        ("40101", "0"),
        ("40102", "10"),
    ]
    mark(course, {"lee_LATE_40101_9000003_week1-1.ipynb": right}, "--title", "Week 1")
    assert (course / "marks/week1-canvas.csv").read_text().splitlines() == [
        "Student,ID,Section,Week 1",
        "Points Possible,,,10",
        "lee,40101,,10",
        "lee,40102,,10",
    ]
    assert "NotImplementedError" in (course / "replaced/lee/week1/1/week1.ipynb").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["week9"], "Choose week1, week2 or week3"), (["week1", "no.zip"], "not a folder or a zip")],
)
def test_a_wrong_command_is_refused_with_the_cause(course, words, cause, capsys):
    with chdir(course):
        assert main(["mark", *words]) == 1
    assert cause in capsys.readouterr().err
