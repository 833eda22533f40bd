"""Each test here runs a teacher's file in a process of its own, as the server does."""

import pickle
import subprocess
import sys

import nbformat
import pytest

import hatred_nb as hn
from hatred_nb.lessons.own_lessons import LESSONS_VARIABLE, served_lessons
from hatred_nb.server.lesson_file import serving_lessons
from tests.pages import Page

pytestmark = pytest.mark.slow

SOURCE = """\
import hatred_nb as hn

step = hn.Step(
    say="Положите тройку {и} <b>всё</b>",
    position=hn.position(hand="3H 9S", centre="2"),
    goal=hn.goals.centre_reaches(3),
    solution=["3 to 1"],
)
hn.Lesson("My threes", [step])
"""


def load_lessons(path):
    with serving_lessons(path):
        return served_lessons()


def lessons_of(folder, source):
    (folder / "mine.py").write_text(source, encoding="utf-8")
    return load_lessons(folder / "mine.py")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1251"])
def test_a_teachers_file_reads_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "mine.py"
    path.write_bytes(SOURCE.replace("\n", "\r\n").encode(encoding))
    [lesson] = load_lessons(path)
    assert (lesson.name, Page(hn.learn(lesson)).state["coach"]["text"]) == (
        "my-threes",
        "Положите тройку {и} <b>всё</b>",
    )


def test_a_teachers_notebook_is_read_too(tmp_path):
    cells = [
        nbformat.v4.new_markdown_cell("# Hi"),
        nbformat.v4.new_code_cell("%matplotlib inline\n" + SOURCE),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "mine.ipynb")
    assert [lesson.name for lesson in load_lessons(tmp_path / "mine.ipynb")] == ["my-threes"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (SOURCE.replace("3H 9S", "3H 3H 3H"), "mine.py, line 5: The position needs 3♥"),
        (SOURCE.replace("My threes", "Aces"), "called “aces” too"),
        ("x = (", "line 1: SyntaxError"),
        ("x = 1", "makes no hn.Lesson"),
        (None, "Cannot read"),
        (
            "n = (n for n in [1])\n"
            + SOURCE.replace("hn.goals.centre_reaches(3)", "lambda view: n and len(view.hand) == 1"),
            "cannot be copied.*generator",
        ),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, source, cause):
    if source:
        (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    with pytest.raises(ValueError, match=cause):
        load_lessons(tmp_path / "mine.py")


def test_titles_with_one_name_all_stay_and_the_last_keeps_the_name_that_progress_has(tmp_path):
    def names(*titles):
        source = SOURCE + "".join(f"hn.Lesson({title!r}, [step])\n" for title in titles)
        return {lesson.title: lesson.name for lesson in lessons_of(tmp_path, source)[1:]}

    assert names("Practice", "Practice!") == {"Practice": "practice-869a5618", "Practice!": "practice"}
    more = names("Practice?", "Practice 2", "Practice", "Practice!")
    assert (more["Practice"], more["Practice 2"], len(set(more.values()))) == (
        "practice-869a5618",
        "practice-2",
        4,
    )


def test_a_lesson_made_again_replaces_its_earlier_self(tmp_path):
    [lesson] = lessons_of(tmp_path, SOURCE + "hn.Lesson('My threes', [step, step])")
    assert (lesson.name, len(lesson.steps)) == ("my-threes", 2)


def test_a_goal_from_a_helper_module_still_judges_when_the_helper_has_gone(tmp_path):
    (helper := tmp_path / "my_goals.py").write_text("def short(view):\n    return len(view.hand) == 1\n")
    source = "import my_goals\n" + SOURCE.replace("hn.goals.centre_reaches(3)", "my_goals.short")
    (tmp_path / "mine.py").write_text(source + "hn.learn(hn.Lesson('Shown', [step]))", encoding="utf-8")
    with serving_lessons(tmp_path / "mine.py"):
        helper.unlink()
        page = Page(hn.learn(served_lessons()[0]))
    page.move("3 to 1")
    assert page.state["coach"]["solved"]


def test_every_step_of_ours_is_judged_the_same_after_the_journey(tmp_path):
    source = """
import hatred_nb as hn
from hatred_nb.lessons.courses import OUR_LESSONS
hn.Lesson("All", [s for lesson in OUR_LESSONS.values() for s in lesson.steps if isinstance(s, hn.Step) and not s.coached])
"""
    [lesson] = lessons_of(tmp_path, source)
    assert len(lesson.steps) > 60
    for step in lesson.steps:
        page = Page(hn.learn(hn.Lesson("One", [step])))
        for move in step.solution:
            if page.state["offers"] and not page.state["coach"]["solved"]:
                page.move(str(move))
        assert page.state["coach"]["solved"], step


def test_a_lost_or_damaged_copy_gives_no_lessons_and_is_logged(tmp_path, monkeypatch, caplog):
    (tmp_path / "cut").write_bytes(pickle.dumps([1, 2])[:-3])
    for name in ("cut", "lost"):
        monkeypatch.setenv(LESSONS_VARIABLE, str(tmp_path / name))
        assert served_lessons() == []
    assert len(caplog.records) == 2
    caplog.clear()


def test_asking_for_the_served_lessons_loads_nothing_heavy():
    code = "import sys, hatred_nb.lessons.own_lessons as own; own.served_lessons(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"hatred_nb", "IPython", "nbformat", "numpy", "psutil"} & set(loaded) == {"hatred_nb"}
