"""A mark belongs to its task, and marks that earlier versions stored by place come through."""

import json
import shutil
from pathlib import Path

import pytest

import hatred_nb as hn
from hatred_nb.lessons.courses import OUR_LESSONS
from hatred_nb.lessons.marks import version_2_keys
from hatred_nb.online.store import FILE_NAME, Item
from tests.online.in_process import InProcessServer
from tests.pages import Page, Tab
from tests.screens.test_learn import step

SAMPLES = Path(__file__).parent.parent / "samples"
plays = hn.goals.plays
FOUR, EIGHT = step(), step(goal=plays("8"), solution="8 to 3")


def has_four(view):
    return 4 in view.centre_ranks


def sample(version):
    items = json.loads((SAMPLES / f"v{version}-browser.json").read_text(encoding="utf-8"))
    return {key.split(":", 2)[2]: json.loads(value) for key, value in items.items()}


def marks(stored, *steps, title="My threes"):
    tab = Tab("page=learn", stored, lessons=[hn.Lesson(title, steps)])
    return [tab.marks.get(each.key) for each in steps]


def test_no_key_has_changed_since_marks_were_stored_under_it():
    """Whoever changes one of our tasks on purpose takes its marks away, and must excuse it here."""
    ours = {task.key for lesson in OUR_LESSONS.values() for task in lesson.steps}
    assert len(ours) == sum(len(lesson.steps) for lesson in OUR_LESSONS.values())
    assert {key for keys in version_2_keys().values() for key in keys} <= ours
    assert (FOUR.key, step(goal=has_four).key) == ("c2365f9b859b791d", "420e4b2ce7696201")


def test_a_key_outlasts_new_words_another_solution_and_a_rewritten_function():
    assert step(say="Go!", done="Good.", wrong="No.", solution="3 to 2, 4 to 2").key == FOUR.key
    assert step(goal=plays("3 4") & has_four).key == step(goal=has_four & plays("4H 3")).key
    assert step(goal=has_four).key == step(goal=lambda view: view.centre_ranks.count(4)).key


def test_each_part_of_a_task_changes_its_key():
    cards = {"hand": "3H 4S 8D 9S 9C JD", "centre": "2 2 7"}
    steps = [
        FOUR,
        step(position=hn.position(**cards | {"centre": "2 2 6"})),
        step(position=hn.position(hn.Rules(any_start=True), **cards)),
        step(goal=plays("3 4")),
        step(goal=hn.goals.centre_reaches(4)),
        step(goal=has_four),
        step(goal=lambda view: 3 in view.centre_ranks),
        step(solution="8 to 3, end, 3 to 1, 4 to 1"),
        step(point=True),
    ]
    assert len({each.key for each in steps}) == len(steps)


def test_a_mark_follows_its_task_from_a_notebook_into_another_lesson():
    page = Page(hn.learn(hn.Lesson("Draft", [FOUR])))
    page.move("3 to 1", "4 to 1")
    tab = Tab("lesson=final", page.stored, lessons=[hn.Lesson("Final", [step(say="Mended."), EIGHT])])
    assert tab.state["coach"]["count"] == "Step 2 of 2"
    tab = Tab("lesson=draft", page.stored, lessons=[hn.Lesson("Draft", [EIGHT, FOUR])])
    assert tab.state["coach"]["count"] == "Step 1 of 2"


def test_a_teachers_marks_of_version_1_wait_for_their_lesson_and_then_stay_with_their_tasks():
    stored = sample(1) | {"step:own/my-threes:1": "alone"}  # of a step that she has since removed
    assert marks(stored, FOUR, title="Another") == [None]
    assert marks(stored, FOUR) == ["alone"]
    assert marks(stored, EIGHT, FOUR) == [None, "alone"]
    assert marks(stored, FOUR, EIGHT) == ["alone", None]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_sample_keeps_every_item_under_its_tasks_key(version):
    stored, expected = sample(version), {}
    lessons = OUR_LESSONS | {"own/my-threes": hn.Lesson("My threes", [FOUR])}
    for item, value in stored.items():
        kind, name, *index = item.split(":")
        expected[f"{kind}:{lessons[name].steps[int(*index)].key}" if index else item] = value
    tab = Tab("page=learn", stored, lessons=[lessons["own/my-threes"]])
    assert stored == expected
    assert tab.state["courses"][0]["lessons"][0]["done"] == (version != 2)


def test_a_mark_under_a_key_is_not_overwritten_by_an_old_tab():
    assert marks({f"step:{FOUR.key}": "helped", "step:own/my-threes:0": "alone"}, FOUR) == ["helped"]


def test_an_absent_pupils_marks_of_store_1_stay_with_their_tasks(tmp_path, monkeypatch):
    def serve(*steps):
        monkeypatch.setattr("hatred_nb.server.router.served_lessons", lambda: [hn.Lesson("Mine", steps)])

    shutil.copy(SAMPLES / "v1-store.sqlite3", tmp_path / FILE_NAME)
    school = InProcessServer(tmp_path, "7Б")
    owner = "1fd72f7a6491ec86/71d6da7a065cbf45"
    school.router.store.write(
        *(Item("item", owner, f"{k}:own/mine:0", v) for k, v in [("step", "helped"), ("tries", 2)])
    )
    serve(FOUR)
    school.restart()
    serve(EIGHT, FOUR)
    school.restart()
    teacher = school.teacher()
    teacher.ask("show-report", name="steps")
    cells = teacher.rows["Аня"]["cells"][0]["squares"]
    assert cells == [{}, {"mark": "helped", "tries": 2}]
    school.router.store.close()
