import pytest

from hatred_nb.cli import main
from hatred_nb.grading.gradebooks import Mark, Student, Worksheet, write_gradebook
from hatred_nb.i18n import say
from tests.grading.files import BOT, write

ANNA, VERA = Student("Smith, Anna", "moodle", "101"), Student("Vera", "moodle", "103")
ENGLISH = """\
Identifier,Full name,ID number,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),\
Online text,Last modified (grade),\
Feedback comments
Participant 101,"Smith, Anna",7,Submitted for grading,{},20.00,Yes,"Monday, 5 October 2026, 9:00 AM",42,-,
Participant 102,Boris,7,No submission,5.00,20.00,Yes,-,42,-,
"""
RUSSIAN = """\
Идентификатор,Состояние,Оценка,Максимальная оценка,Оценка может быть изменена,\
Последнее изменение (ответ),Последнее изменение (оценка)
Участник101,Ответы для оценки,{},"100,00",Да,-,-
"""


@pytest.mark.parametrize(("text", "grade"), [(ENGLISH, "15.00"), (RUSSIAN, '"75,00"')], ids=["en", "ru"])
def test_a_worksheet_gets_its_grades_and_no_other_change(text, grade, tmp_path):
    (path := tmp_path / "sheet.csv").write_text(text.format(""), "utf-8-sig")
    said = write_gradebook(
        [Mark(ANNA, 0.75), Mark(VERA, 1)], 10, tmp_path / "week1", "", Worksheet(path, [ANNA])
    )
    assert (tmp_path / "week1-moodle.csv").read_text("utf-8-sig") == text.format(grade)
    assert say(said[-1]) == "These marks are not in that file: Vera."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ENGLISH.format(""), "Nobody in the download"),
        ("name,score\nVera,3", "not Moodle's"),
        ("", "not Moodle's"),
        (None, "Cannot read"),
    ],
    ids=range(4),
)
def test_the_wrong_worksheet_is_refused(text, cause, tmp_path):
    if text is not None:
        (tmp_path / "sheet.csv").write_text(text)
    with pytest.raises(ValueError, match=cause):
        Worksheet(tmp_path / "sheet.csv", [VERA])


@pytest.mark.slow
def test_the_marks_of_a_contest_go_to_canvas(tmp_path, monkeypatch):
    monkeypatch.chdir(
        write(tmp_path, {"class/lee_40101_9000001_bot.py": BOT, "class/kim_40102_9000002_bot.py": "1 / 0"})
    )
    assert (
        main(
            [
                "tournament",
                "class",
                "--rules",
                "quick",
                "--deals",
                "2",
                "--against",
                "greedy",
                "--title",
                "Bots",
            ]
        )
        == 0
    )
    lines = ["Student,ID,Section,Bots", "Points Possible,,,100", "kim,40102,,0", "lee,40101,,50"]
    assert (tmp_path / "contest-canvas.csv").read_text().splitlines() == lines
