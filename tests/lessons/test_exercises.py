import pytest

import hatred_nb as hn
from hatred_nb.lessons.exercises import all_exercises


@pytest.mark.parametrize("name", all_exercises())
def test_the_solution_passes_and_no_answer_is_only_untried(name):
    exercise, namespace = hn.exercise(name), {"hn": hn}
    exec(exercise.solution().code, namespace)
    assert exercise.check(namespace["answer"])
    assert repr(exercise.check(...)).startswith("Not tried yet")
    assert not exercise.check(None)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("count-aces", lambda view: len(view.hand), "For the hand AS 7H AD it gave 3, but the answer is 2."),
        ("count-aces", lambda view: view.hands, "AttributeError"),
        ("count-aces", lambda view: ..., "Not tried yet"),
        ("winning-moves", ["A to 1"], "“A to 1” is refused"),
        ("winning-moves", ["Q to 1"], "still hold AD KS 2C"),
        ("out-of-reach", hn.position(hand="9S", pile="5C", centre="4"), "can still be taken"),
        ("out-of-reach", hn.position(hand="AS", pile="6C", centre="4"), "must fit"),
        ("play-out", lambda game: game.turns, "For deal 1 it gave 1"),
    ],
)
def test_a_wrong_answer_is_told_what_is_wrong(name, answer, words):
    feedback = hn.exercise(name).check(answer)
    assert not feedback
    assert words in repr(feedback)
