"""A teacher edits the lessons while the server runs."""

import pickle

import pytest

from hatred_nb.lessons.own_lessons import served_lessons
from hatred_nb.server.lesson_file import LessonFile, serving_lessons
from tests.helpers import wait_until
from tests.lessons.test_own_lessons import SOURCE

pytestmark = pytest.mark.slow


def test_mistakes_keep_the_last_good_lessons_and_are_told_once(tmp_path, capsys):
    (folder := tmp_path / "class").mkdir()
    path, data, copy = folder / "mine.py", folder / "title.txt", tmp_path / "copy"
    good = SOURCE.replace('"My threes"', 'open("title.txt").read()')
    data.write_text("First")
    path.write_text(good, encoding="utf-8")
    file = LessonFile(path, copy)
    file.load()

    def after_saving(target, text):
        target.unlink() if text is None else target.write_text(text, encoding="utf-8")
        file.refresh()
        return pickle.loads(copy.read_bytes())[0].title, capsys.readouterr().err.partition("\n")[0]

    assert after_saving(path, good + "oops\n") == (
        "First",
        "mine.py, line 10: NameError: name 'oops' is not defined",
    )
    assert after_saving(path, good + "oops\n\n") == ("First", "")
    assert after_saving(path, good) == ("First", "")
    assert after_saving(data, "?") == ("First", "mine.py, line 9: A lesson needs a title with a word in it.")
    assert "No such file or directory: 'title.txt'" in after_saving(data, None)[1]
    assert after_saving(data, "Second") == ("Second", "")
    assert "No module named 'helper'" in after_saving(path, "import helper\n" + good)[1]
    assert "ZeroDivisionError" in after_saving(folder / "helper.py", "1 / 0")[1]
    assert after_saving(folder / "helper.py", "open = lambda _: __import__('io').StringIO('Third')") == (
        "Second",
        "",
    )
    assert after_saving(path, "from helper import open\n" + good) == ("Third", "")


def test_a_good_edit_takes_the_place_of_one_that_hangs(tmp_path):
    (path := tmp_path / "mine.py").write_text(SOURCE, encoding="utf-8")
    with serving_lessons(path):
        path.write_text("import time\nopen('began', 'w')\ntime.sleep(1000)")
        wait_until((tmp_path / "began").exists)
        assert served_lessons()[0].title == "My threes"
        path.write_text(SOURCE.replace("My threes", "Mended"), encoding="utf-8")
        wait_until(lambda: served_lessons()[0].title == "Mended")
    assert served_lessons() == []
