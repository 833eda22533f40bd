import nbformat
import pytest

import hatred_nb as hn
from hatred_nb.lessons.own_lessons import load_lessons
from tests.helpers import Page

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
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
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, source, cause):
    if source:
        (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    with pytest.raises(ValueError, match=cause):
        load_lessons(tmp_path / "mine.py")
