"""The server starts again under open pages, perhaps with some of its records damaged."""

import sqlite3
from contextlib import closing

import pytest

from hatred_nb.online.store import FILE_NAME
from tests.screens.test_restore import shown
from tests.together.servers import mover_first, play_together


def restart_under(building, *pages):
    building.restart()
    for page in pages:
        page.reconnect()


def damage(building, value, where):
    building.router.store.close()
    with closing(sqlite3.connect(building.folder / FILE_NAME)) as database, database:
        row = f"SELECT min(rowid) FROM items WHERE {where}"
        assert database.execute(f"UPDATE items SET value = {value} WHERE rowid = ({row})").rowcount == 1
    building.restart()


def paired(school, *names, bot="greedy"):
    teacher, pupils = school.visit(school.link("Teacher")), [school.pupil(name) for name in names]
    teacher.ask("field", name="bot", value=bot)
    teacher.press("Pair the class")
    return teacher, pupils


def test_a_request_to_take_back_its_refusal_and_an_offer_of_a_rematch_outlast_it(building):
    pages = mover, other = mover_first(building.table("rules=quick&deal=7"))
    mover.move(mover.first_move())
    for page, label in ((mover, "Undo"), (other, "Refuse"), (other, "Resign"), (mover, "Rematch")):
        assert page.press(label) == {}
        before = list(map(shown, pages))
        restart_under(building, *pages)
        assert list(map(shown, pages)) == before
    other.press("Accept the rematch")
    assert mover.state["status"] != "over"


@pytest.mark.slow
def test_a_bot_that_was_thinking_goes_on_and_one_that_failed_can_be_asked_again(school):
    _, [ann] = paired(school, "Ann", bot="steady")
    runner = school.router.runner
    runner.is_held = True
    while ann.state["offers"]:
        ann.move(ann.first_move())
    runner.waiting[-1].failed("The worker has died.")
    assert ann.press("Try again") == {}
    assert (ann.state["prompt"], ann.state["dialog"]) == ("Thinking…", None)
    runner.is_held = False
    restart_under(school, ann)
    assert ann.state["offers"]


def test_a_pupil_keeps_her_half_played_step_unless_a_task_was_set_meanwhile(school):
    teacher, ann = school.visit(school.link("Teacher")), school.pupil("Ann")
    ann.ask("lesson", value="runs")
    ann.move(ann.first_move())
    teacher.ask("field", name="lesson", value="aces")
    teacher.ask("course", value=2)
    teacher.ask("look", pupil=teacher.look()["grid"]["rows"][0]["key"])
    before = shown(ann), teacher.look()
    restart_under(school, ann, teacher)
    assert (shown(ann), teacher.look()) == before
    school.restart()
    teacher.reconnect()
    teacher.press("Send everyone to the lesson")
    ann.reconnect()
    assert ann.state["coach"]["title"] == "Aces"


HARMS = ["'{oops'", "'[]'", "'{}'", "x'ff00'", "json_set(value, '$.name', 5, '$.title', 5, '$.game', 'oops')"]


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_table_costs_only_its_players(building, harm):
    first, second = building.table(), building.table()
    damage(building, harm, f"name = '{first[0].site['path'].rpartition('/')[2]}'")
    assert "is damaged" in first[0].again().state["lines"][0]
    play_together(pages := [page.again() for page in second])
    assert pages[0].state["status"] == "over"


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize(
    ("kind", "alarm", "playing"), [("pupil", "1 pupil is", 3), ("table", "paired game is", 2)]
)
def test_a_damaged_pupil_or_paired_game_is_left_out_and_the_teacher_is_told(
    school, harm, kind, alarm, playing
):
    teacher, pupils = paired(school, "Ann", "Bob", "Cy", "Di")
    damage(school, harm, f"kind = '{kind}'")
    assert sum(page.again().state["kind"] == "table" for page in pupils) == playing
    [told] = teacher.again().state["alarms"]
    assert f"{alarm} damaged" in told


def test_a_damaged_mark_costs_only_that_mark(school):
    ann = school.pupil("Ann")
    ann.ask("lesson", value="aces")
    ann.move("A to 1")
    damage(school, "'{oops'", "name LIKE 'step:%'")
    teacher = school.visit(school.link("Teacher"))
    assert teacher.state["alarms"] == ["A part of the stored progress is damaged: Ann."]
    ann.again().move("A to 1")
    assert teacher.look()["alarms"] == []


@pytest.mark.parametrize("harm", [*HARMS, "json_remove(value, '$.key')"])
def test_a_damaged_class_is_not_made_anew_and_friends_play_on(school, harm):
    ann, friends = school.pupil("Ann"), school.table()
    damage(school, harm, "kind = 'class'")
    [line] = school.router.announcement()
    assert "class is damaged" in line
    assert "class is damaged" in ann.again().state["lines"][0]
    assert friends[0].again().state["kind"] == "table"
    school.restart()
    assert school.router.classroom is None


def test_a_seats_link_opens_with_a_full_stop_after_it(building):
    ann, _ = building.table()
    link = ann.press("Move to another device")["dialog"]["invitation"]["link"]
    assert building.visit(link + ").").scene == ann.scene
