from pathlib import Path

import pytest

from hatred_nb.online.store import Item, Store, StoreError
from hatred_nb.online.teacher_lessons import TeacherLessons
from hatred_nb.screens.lesson_editor.screen import LessonEditor
from tests.pages import ScreenPage

SAMPLE = Path(__file__).parents[1] / "samples/v1-lesson.txt"


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


@pytest.fixture
def library(store):
    return TeacherLessons(store)


def editor(library):
    return ScreenPage(lambda context: LessonEditor(context, library))


def fill(page, **values):
    for name, value in values.items():
        assert page.ask("field", name=name, value=value) == {}


def play(page, *moves):
    for move in moves:
        assert page.ask("move", move=move, revision=page.state["step"]["felt"]["revision"]) == {}


def goals(page):
    return {field["label"]: field["value"] for field in page.state["step"]["form"]["groups"][0]}


@pytest.fixture
def page(library):
    """An editor with one finished step."""
    page = editor(library)
    page.press("New lesson")
    page.press("Add a step to play")
    fill(page, title="Two kings", say="Finish both runs.")
    page.press("Next: Cards")
    fill(page, hand="K K Q 4", centre="Q J - -")
    page.press("Next: Solution and goal")
    play(page, "K to 1", "Q to 2", "K to 2")
    fill(page, **{"goal plays K Q K": True})
    return page


def test_pupils_get_a_lesson_only_as_it_was_last_published_and_it_outlasts_a_restart(page, library, store):
    assert not library.lessons()
    page.press("Publish")
    page.press("Words")
    fill(page, title="Renamed", say="Other words.")
    assert page.state["status"] == "Changed: pupils see the earlier version"
    assert page.state["buttons"][0]["confirm"] is None
    for each in (library, TeacherLessons(store)):
        assert [(one.title, one.steps[0].say) for one in each.lessons()] == [
            ("Two kings", "Finish both runs.")
        ]
    page.press("Publish")
    assert [(one.title, one.name) for one in TeacherLessons(store).lessons()] == [("Renamed", "two-kings")]
    page.press("Delete the step")
    assert "They keep their points" in page.state["buttons"][0]["confirm"]


def test_a_move_is_taken_back_and_a_goal_that_is_then_missed_stops_publishing(page, library):
    page.press("Take back a move")
    assert goals(page)["Play a king and a queen"] is False
    assert not page.state["steps"][0]["finished"]
    assert page.press("Publish")["notice"].startswith("Step 1 of “Two kings”")
    assert not library.lessons()


def test_impossible_cards_are_kept_as_typed_beside_the_last_possible_picture(page, library):
    page.press("Cards")
    scene = page.state["step"]["felt"]["frames"][-1]["scene"]
    fill(page, hand="K K Z")
    assert "Z" in page.state["step"]["form"]["problem"]
    assert page.state["step"]["felt"]["frames"][-1]["scene"] == scene
    assert "hand: K K Z" in page.press("Download as a text file")["download"]["text"]


def test_a_trial_earns_no_mark(page):
    page.press("Try it as a pupil")
    page.move("K to 1", "Q to 2", "K to 2")
    assert page.state["coach"]["solved"]
    assert not page.stored
    page.press("Back to editing")
    assert page.state["step"]["title"] == "Step 1"


def test_a_second_tab_follows_and_its_stale_click_deletes_nothing(page, library):
    other = editor(library)
    other.ask(**other.state["rows"][0]["request"])
    stale = other.state["revision"]
    page.press("Add a question")
    page.press("Move it earlier")
    assert len(other.state["steps"]) == 2
    assert other.ask("delete-step", revision=stale) == {"refused": True}
    page.press("Delete the lesson")
    assert (other.state["kind"], other.state["rows"]) == ("lesson-list", [])


def test_an_opened_file_downloads_unchanged_and_takes_no_other_lessons_name(page, library):
    page.press("Publish")
    page.press("My lessons")
    assert page.ask("upload", data=b"Dear Anna")["refused"]
    page.ask("upload", data=SAMPLE.read_bytes())
    assert page.press("Download all")["download"]["text"].endswith(SAMPLE.read_text(encoding="utf-8"))
    page.ask(**page.state["rows"][1]["request"])
    page.press("Publish")
    assert [lesson.name for lesson in library.lessons()] == ["two-kings", "two-kings-2"]


def test_the_page_shows_only_what_was_stored(page, store, monkeypatch):
    def fail(*items):
        raise StoreError("The disk is full.")

    monkeypatch.setattr(store, "write", fail)
    assert page.ask("field", name="title", value="Lost")["notice"] == "The disk is full."
    assert page.state["titleForm"]["groups"][0][0]["value"] == "Two kings"


def test_a_damaged_record_is_reported_and_hides_no_other(page, store):
    store.write(Item("lesson", "lessons", "0", {"draft": 7}))
    state = editor(TeacherLessons(store)).state
    assert ([row["title"] for row in state["rows"]], state["problem"][:26]) == (
        ["Two kings"],
        "1 stored lesson is damaged",
    )
