"""The hidden tests, without nbgrader."""

import re
import runpy
from math import comb, exp

import nbformat
import pytest
from matplotlib import pyplot

import hatred_nb as hn
from hatred_nb.grading.course.folder import SECRET, WEEKS, write_course
from tests.grading.course.answers import MISTAKES, OTHER_WAYS, function

ONLY_THE_HIDDEN_TESTS_SEE = [("bootstrap_interval", 4)]  # a 90% interval is within the examples' tolerance


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    write_course(folder, "en")
    (folder / SECRET).write_text("a fixed seed")
    return folder


def feedback(course, week, check, body=None):
    exercise = hn.exercise(check, file=course / "source" / f"{week}-checks.py")
    return repr(exercise.check(function(course, week, check, body)))


@pytest.mark.parametrize(
    ("week", "check", "body", "words"),
    [(week, check, *each) for week in WEEKS for check, wrong in MISTAKES[week].items() for each in wrong],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(course, week, check, body, words):
    said = feedback(course, week, check, body)
    assert said.startswith("Not yet.") and words in said


@pytest.mark.parametrize(
    ("week", "check"), [(week, check) for week in OTHER_WAYS for check in OTHER_WAYS[week]]
)
def test_another_right_answer_passes(course, week, check):
    assert feedback(course, week, check, OTHER_WAYS[week][check]) == "Correct!"


def test_chance_fails_a_right_answer_less_than_once_in_a_thousand(course):
    first, second, third = (runpy.run_path(course / "source" / f"{week}-checks.py") for week in WEEKS)
    # Five runs of trials, by the Dvoretzky-Kiefer-Wolfowitz inequality, and two experiments, by Hoeffding's.
    risk = 5 * 2 * exp(-2 * first["TRIALS"] * first["SLACK"] ** 2)
    risk += 2 * 2 * exp(-2 * second["DEALS"] * second["SLACK"] ** 2)
    assert risk < 0.0001
    # A bot's result varies most if it wins or loses both games of each deal.
    text = (course / "source/week3/week3.ipynb").read_text(encoding="utf-8")
    deals = third["DEALS"]
    for name in ("GOOD", "STRONG"):
        opponent, asked, mark = third[name]
        assert re.search(rf"`{opponent}` \| {asked:.0%} \| {mark:.0%}", text)
        below = (wins for wins in range(deals) if wins / deals < mark)
        assert sum(comb(deals, wins) * asked**wins * (1 - asked) ** (deals - wins) for wins in below) < 0.001


@pytest.mark.slow
@pytest.mark.parametrize("week", WEEKS)
def test_the_russian_source_runs_with_the_cells_that_the_grader_skips(tmp_path, monkeypatch, week):
    """The matches for strength are left to the test with nbgrader."""
    write_course(tmp_path, "ru")
    (tmp_path / SECRET).write_text("another fixed seed")
    monkeypatch.chdir(tmp_path / "source" / week)
    names = {}
    for cell in nbformat.read(f"{week}.ipynb", 4).cells:
        if cell.cell_type == "code" and not re.search(r'exercise\("(good|strong)"', cell.source):
            exec(re.sub(r"deals=\d+", "deals=2", cell.source), names)
    pyplot.close("all")
    check = next(iter(MISTAKES[week]))
    with pytest.raises(AssertionError, match=r"Пока нет\. [А-Я].*Вызов"):
        wrong = function(tmp_path, week, check, MISTAKES[week][check][0][0])
        hn.exercise(check, file=f"source/{week}-checks.py").require(wrong)


@pytest.mark.parametrize(
    ("week", "check", "number"),
    [
        (week, check, number)
        for week in WEEKS
        for check, wrong in MISTAKES[week].items()
        for number in range(len(wrong))
        if (check, number) not in ONLY_THE_HIDDEN_TESTS_SEE and check not in ("good", "strong")
    ],
)
def test_the_examples_warn_of_a_mistake_before_it_costs_marks(course, week, check, number):
    cells = nbformat.read(course / "source" / week / f"{week}.ipynb", 4).cells
    (examples,) = (cell.source for cell in cells if f'hn.exercise("{check}"' in cell.source)
    wrong, names = function(course, week, check, MISTAKES[week][check][number][0]), {}
    exec(cells[1].source, names)
    with pytest.raises(AssertionError):
        exec(examples.partition("### END HIDDEN TESTS")[2], names | {wrong.__name__: wrong})
