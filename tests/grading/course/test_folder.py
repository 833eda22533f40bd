import pytest

import hatred_nb as hn
from hatred_nb.cli import main
from hatred_nb.grading.course.folder import SECRET
from tests.grading.course.answers import MISTAKES


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_second_run_puts_back_what_is_missing_and_writes_over_nothing(tmp_path, capsys):
    assert main(["course", str(tmp_path)]) == 0
    assert "kept" not in capsys.readouterr().out
    (tmp_path / "source/week1/week1.ipynb").write_text("my own task")
    (tmp_path / "nbgrader_config.py").write_text("")
    before = contents(tmp_path)
    (tmp_path / "GUIDE.md").unlink()
    assert main(["course", str(tmp_path)]) == 0
    assert contents(tmp_path) == before
    kept = [line.split()[0] for line in capsys.readouterr().out.splitlines() if "kept" in line]
    assert kept == ["nbgrader_config.py", "source/week1/week1.ipynb"]


def test_each_course_has_its_own_secret_and_its_own_cases(tmp_path):
    said = set()
    for name in ("one", "other"):
        main(["course", str(tmp_path / name)])
        exercise = hn.exercise("paired_interval", file=tmp_path / name / "source/week2-checks.py")
        said |= {(tmp_path / name / SECRET).read_text(), repr(exercise.check(lambda *_: (0, 1)))}
    assert len(said) == 4


@pytest.mark.parametrize("name", [name for tasks in MISTAKES.values() for name in tasks])
def test_the_library_knows_no_graded_task(name):
    with pytest.raises(ValueError, match="There is no exercise"):
        hn.exercise(name)


def test_a_file_in_place_of_the_folder_is_refused(tmp_path, capsys):
    (tmp_path / "taken").write_text("mine")
    assert main(["course", str(tmp_path / "taken")]) == 1
    assert "Cannot write the course in" in capsys.readouterr().err
    assert (tmp_path / "taken").read_text() == "mine"
