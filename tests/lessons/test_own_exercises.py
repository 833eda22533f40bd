import sys

import numpy as np
import pandas as pd
import pytest

import hatred_nb as hn

CHANCE = hn.Exercise(
    "top-ace",
    answer=8 / 104,
    tolerance=0.001,
    mistakes={4 / 104: "There are two decks."},
    hint="Count the aces.",
    solution="chance = 8 / 104",
)
KINGS = hn.Exercise(
    "kings",
    cases=[([13, 2, 13], 2), ([5], 0), ([13], 1)],
    mistakes=[
        (lambda ranks: ranks[2], "This mistake fails on a short hand."),
        (lambda ranks: 13 in ranks, "Count them all."),
    ],
)


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        (CHANCE, 0.077, "Correct!"),
        (CHANCE, np.float32(0.077), "Correct!"),
        (CHANCE, 0.0385, "Not yet. There are two decks."),
        (CHANCE, 0.5, "Not yet. 0.5 is not the answer."),
        (CHANCE, "0.077", "Not yet. That is text."),
        (CHANCE, float("nan"), "Not yet. The answer must be one number"),
        (CHANCE, 10**400, "Not yet."),
        (CHANCE, np.array([0.077, 0.077]), "Not yet."),
        (KINGS, lambda ranks: ranks.count(13), "Correct!"),
        (KINGS, lambda ranks: int(13 in ranks), "Not yet. Count them all. <lambda>([13, 2, 13]) gave 1, but"),
        (KINGS, lambda ranks: 1, "Not yet. <lambda>([13, 2, 13]) gave 1, but the answer is 2."),
        (KINGS, 2, "Not yet. Give the function itself"),
    ],
)
def test_feedback(exercise, answer, words):
    feedback = exercise.check(answer)
    assert repr(feedback).startswith(words)
    assert bool(feedback) == (words == "Correct!")


@pytest.mark.parametrize(
    ("right", "given", "passes"),
    [
        ((1, 2.0), np.array([1, 2]), True),
        (np.array([1, 2]), [1, 2], True),
        ([1, 2], [1, 2, 3], False),
        ([1, 2], {1, 2}, False),
        ({1: 0.5}, pd.Series({1: 0.5}), True),
        ({1: 0.5}, {1: 0.5, 2: 0}, False),
        (True, np.True_, True),
        (False, None, False),
        (None, None, True),
        ("7 to 2", hn.Move.from_text("7 to 2"), True),
    ],
)
def test_what_counts_as_the_same(right, given, passes):
    assert bool(hn.Exercise("same", answer=right).check(given)) == passes


def test_an_answer_cannot_spoil_the_cases():
    assert "end in return?" in repr(KINGS.check(lambda ranks: ranks.clear()))
    assert KINGS.check(lambda ranks: ranks.count(13))


def test_an_error_is_shown_with_the_students_line():
    def kings(ranks):
        return ranks[9]

    assert repr(KINGS.check(kings)).endswith(f"Line {kings.__code__.co_firstlineno + 1}: return ranks[9]")


def test_a_judge_may_return_words_or_a_truth_value():
    odd = hn.Exercise("odd", judge=lambda number: "That is a word." if number == "one" else number % 2 == 1)
    assert [repr(odd.check(each)) for each in (3, 4, "one")] == [
        "Correct!",
        "Not yet.",
        "Not yet. That is a word.",
    ]


def test_require_fails_a_cell_with_the_feedback_and_no_traceback():
    assert CHANCE.require(8 / 104) is None
    with pytest.raises(AssertionError, match="There are two decks") as raised:
        CHANCE.require(4 / 104)
    assert raised.value._render_traceback_() == ["Not yet. There are two decks."]

    def untouched(ranks):
        raise NotImplementedError

    with pytest.raises(AssertionError, match=r"Not tried yet.*NotImplementedError"):
        KINGS.require(untouched)


def test_a_warning_costs_no_marks(capsys):
    def kings(ranks):
        sys.stderr.write("careful")
        return ranks.count(13)

    KINGS.require(kings)
    assert capsys.readouterr() == ("careful" * 3, "")


def test_hint_and_solution():
    assert (repr(CHANCE.hint()), CHANCE.solution().code) == (
        "Hint: Count the aces.",
        "chance = 8 / 104\nanswer = chance",
    )
    assert repr(KINGS.solution()) == "No solution is given."
    assert "&lt;b&gt;" in hn.Exercise("text", answer=1, hint="<b>").hint()._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "needs an answer, cases, or a function"),
        ({"judge": "yes"}, "needs an answer, cases, or a function"),
        ({"answer": len}, "give cases"),
        ({"cases": []}, "give cases"),
        ({"cases": [1, 2]}, "cases must be a list of pairs"),
        ({"answer": 1, "cases": {1: 1}}, "not both"),
        ({"answer": 1, "tolerance": -1}, "tolerance"),
        ({"cases": {1: 1}, "mistakes": {2: "no"}}, "each mistake is a function"),
        ({"judge": bool, "mistakes": {2: "no"}}, "go with an answer"),
        ({"answer": 1, "solution": 1}, "as text"),
        ({"answer": 1, "solution": "answer = 2"}, "does not pass. 2 is not the answer"),
        ({"answer": 1, "solution": "answer = ("}, "does not pass. SyntaxError"),
    ],
)
def test_a_faulty_exercise_is_refused(arguments, words):
    with pytest.raises(ValueError, match=words):
        hn.Exercise("faulty", **arguments)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_file_of_exercises_is_found_from_a_folder_below(tmp_path, monkeypatch, encoding):
    code = "import hatred_nb as hn\r\nALL = [hn.Exercise('два', answer=2)]\r\n"
    (tmp_path / "mine.py").write_bytes(code.encode(encoding))
    (tmp_path / "below").mkdir()
    monkeypatch.chdir(tmp_path / "below")
    assert hn.exercise("два", file="mine.py").check(2)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (None, "no file “mine.py”"),
        ("x = 1", "keeps no hn.Exercise"),
        ("\n1 / 0", "mine.py, line 2: ZeroDivision"),
    ],
)
def test_a_faulty_file_is_refused(tmp_path, monkeypatch, code, words):
    monkeypatch.chdir(tmp_path)
    if code:
        (tmp_path / "mine.py").write_text(code)
    with pytest.raises(ValueError, match=words):
        hn.exercise("any", file="mine.py")
