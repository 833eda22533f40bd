from pathlib import Path

import nbformat
import pytest

import hatred_nb as hn
from hatred_nb.lessons.exercises import all_exercises

SIMULATED = ("quick-length", "long-games", "comeback", "split-by-game", "top-fits")
SIMULATED += ("chance-holds", "widest-gap", "lucky-classic")
UNSOLVED = ("own-idea",)
NAMES = [
    pytest.param(name, marks=[pytest.mark.slow] * (name in SIMULATED))
    for name in all_exercises()
    if name not in UNSOLVED
]
CELLS = [
    cell.source
    for path in (Path(__file__).parents[2] / "notebooks").glob("[0-9]*.ipynb")
    if not path.stem.endswith("-ru")
    for cell in nbformat.read(path, 4).cells
    if cell.cell_type == "code"
]


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_as_shown_passes_when_pasted_into_its_cell(name):
    (cell,) = (source for source in CELLS if f'hn.exercise("{name}").check(' in source)
    blank, check = cell.rsplit("\n", 1)
    shown = repr(hn.exercise(name).solution()).partition("\n")[2]
    namespace = {"hn": hn}
    exec(blank, namespace)
    assert repr(eval(check, namespace)).startswith("Not tried yet")
    exec(shown, namespace)
    assert repr(eval(check, namespace)) == "Correct!"
    assert repr(hn.exercise(name).check(...)).startswith("Not tried yet")
    assert not hn.exercise(name).check(None)


@pytest.mark.parametrize(
    ("rules", "cards", "words"),
    [
        ("easy", {"hand": "AS", "pile": "9C", "centre": "4 4 4 -"}, "Correct"),
        (hn.Rules(any_higher=True), {"hand": "AS", "pile": "9C", "centre": "4"}, "Correct"),
        (hn.Rules(jokers=1), {"hand": "AS", "pile": "X"}, "Correct"),
        ("hatred", {"hand": "AS", "pile": "9C", "blocked": True}, "Correct"),
        ("hatred", {"hand": "5S", "pile": "AC", "centre": "4 4 4 4"}, "must fit"),
        (hn.Rules(jokers=1), {"hand": "9S", "pile": "X"}, "can still be taken"),
        ("classic", {"hand": "9S", "pile": "5C", "centre": "4"}, "Use the hatred style"),
    ],
)
def test_out_of_reach_is_judged_by_the_rules_of_the_position(rules, cards, words):
    assert words in repr(hn.exercise("out-of-reach").check(hn.position(rules, **cards)))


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
