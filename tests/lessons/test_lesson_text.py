import re
from pathlib import Path

import pytest

import hatred_nb as hn
from hatred_nb.i18n import HatredError
from hatred_nb.lessons.goal_text import goals_met
from hatred_nb.lessons.lesson_text import FIRST_LINE, lesson_from, read_drafts, step_from, write_drafts
from hatred_nb.lessons.own_lessons import lessons_made_by
from hatred_nb.lessons.questions import is_right

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests/samples/v1-lesson.txt"
TEXT = SAMPLE.read_text(encoding="utf-8")


def test_a_file_of_version_1_opens_whole():
    kings, sides = lessons_made_by(SAMPLE)
    assert [(each.title, each.name, len(each.steps)) for each in (kings, sides)] == [
        ("Два короля", "two-kings", 3),
        ("Side piles", "side-piles", 2),
    ]
    step, choice, number = kings.steps
    assert (step.point, step.done, step.wrong) == (True, "Обе стопки ушли.", "Начните с короля.")
    assert (choice.answer, is_right(number, "2.5"), is_right(number, "3")) == ("No: it is even", True, False)
    assert write_drafts(read_drafts(SAMPLE.read_bytes())) == TEXT
    # Marks are stored under these keys.
    assert [step.key for step in (*kings.steps, *sides.steps)] == [
        "9df7fe2eabf750b2",
        "4077731a85b49be6",
        "10a2c9e10918df58",
        "bfa94266383b109a",
        "c6d47e7cd0d66780",
    ]


def test_the_example_in_the_docs_is_a_lesson():
    (text,) = re.findall(
        rf"```text\n({FIRST_LINE}.*?)```", (ROOT / "docs/storage.md").read_text("utf-8"), re.S
    )
    assert [len(lesson_from(draft).steps) for draft in read_drafts(text.encode())] == [2]


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1251"),
        TEXT.replace("\n", "  \n  ").replace("say:", "Say :").replace("centre:", "Center:").encode(),
        ("# Mine\n" + TEXT.replace("\nstep\n", "\nStep 1.\n").replace("\n\n", "\n")).encode(),
    ],
    ids=range(5),
)
def test_a_file_as_people_save_or_type_it_reads_as_the_clean_one(data):
    assert write_drafts(read_drafts(data)) == TEXT


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (FIRST_LINE, "Dear Anna", "Line 1: This is not a lesson file"),
        ("version 1", "version 2", "newer format"),
        ("hand: KS", "hands: KS", "Line 7: “hands” is not a field"),
        ("\nquestion\nsay: How", "say: How", "“say” is given twice"),
        ("K to 1,", "K to 3,", "Step 1 of “Два короля”"),
        ("plays K K", "smiles", "There is no goal “smiles”"),
        ("goal: plays from pile 1", "", "Step 1 of “Side piles”: The step needs a goal."),
        ("answer: 2", "answer: many", "Step 3 of"),
        ("Finish both.", "x" * 2000, "at most 2000 characters"),
        ("Finish both.", "x" * 1_000_000, "larger than 1 MB"),
        ("\nstep\n", "\nstep\n" * 60, "at most 50 steps"),
    ],
    ids=range(11),
)
def test_a_mistake_is_named_with_its_place(tmp_path, old, new, cause):
    (path := tmp_path / "mine.txt").write_text(TEXT.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(HatredError, match=f"mine.txt.*{re.escape(cause)}"):
        lessons_made_by(path)


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "expected"),
    [
        ("hatred", {"hand": "K Q 4", "centre": "J - - -"}, ["Q to 1", "K to 1"], {"plays Q K", "keeps 4"}),
        ("hatred", {"hand": "9", "pile": "8 ..."}, ["take pile", "end"], {"takes pile", "ends turn"}),
        (
            "classic",
            {"hand": "9 J", "pile": "A ..."},
            ["pile to 1", "9 to side 1"],
            {"discards 9", "plays from pile 1"},
        ),
        ("classic", {"hand": "9", "pile": "A"}, ["pile to 1"], {"wins"}),
    ],
)
def test_every_goal_that_is_offered_is_one_that_the_solution_meets(rules, cards, moves, expected):
    game = hn.position(rules, **cards)
    for move in moves:
        game.play(move)
    assert expected <= set(goals_met(game))
    step = {"kind": "step", "say": "Go", "rules": rules, **cards, "solution": ", ".join(moves)}
    step_from(step | {"goal": "\n".join(goals_met(game))})
