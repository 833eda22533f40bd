"""The server starts again under open pages, perhaps with some of its records damaged."""

import sqlite3
from contextlib import closing

import pytest

from hatred_nb.online.store import FILE_NAME
from tests.online.in_process import mover_first, play_together
from tests.screens.test_restore import shown


def restart_under(server, *pages):
    server.restart()
    for page in pages:
        page.reconnect()


def damage(server, value, where):
    server.router.store.close()
    with closing(sqlite3.connect(server.folder / FILE_NAME)) as database, database:
        row = f"SELECT min(rowid) FROM items WHERE {where}"
        assert database.execute(f"UPDATE items SET value = {value} WHERE rowid = ({row})").rowcount == 1
    server.restart()


def paired(class_server, *names, bot="greedy"):
    teacher, pupils = class_server.teacher(), [class_server.pupil(name) for name in names]
    teacher.assign("pairs", bot=bot)
    return teacher, pupils


def test_a_request_to_take_back_its_refusal_and_an_offer_of_a_rematch_outlast_it(server):
    pages = mover, other = mover_first(server.table("rules=quick&deal=7"))
    mover.move(mover.first_move())
    for page, label in ((mover, "Undo"), (other, "Refuse"), (other, "Resign"), (mover, "Rematch")):
        assert page.press(label) == {}
        before = list(map(shown, pages))
        restart_under(server, *pages)
        assert list(map(shown, pages)) == before
    other.press("Accept the rematch")
    assert mover.state["status"] != "over"


@pytest.mark.slow
def test_a_bot_that_was_thinking_goes_on_and_one_that_failed_can_be_asked_again(class_server):
    _, [ann] = paired(class_server, "Ann", bot="steady")
    runner = class_server.router.runner
    runner.is_paused = True
    while ann.state["offers"]:
        ann.move(ann.first_move())
    runner.waiting[-1].failed("The worker has died.")
    assert ann.press("Try again") == {}
    assert (ann.state["prompt"], ann.state["dialog"]) == ("Thinking…", None)
    runner.is_paused = False
    restart_under(class_server, ann)
    assert ann.state["offers"]


def test_pages_keep_their_place_unless_the_class_was_sent_elsewhere_meanwhile(class_server, teacher):
    ann = class_server.pupil("Ann")
    teacher.assign("lessons", "runs")
    ann.move(ann.first_move())
    teacher.look("Ann")
    teacher.ask("show-form", name="assignment")
    before = shown(ann), teacher.state_after_tick()
    restart_under(class_server, ann, teacher)
    assert (shown(ann), teacher.state_after_tick()) == before
    class_server.restart()
    class_server.teacher().assign("lessons", "aces")
    ann.reconnect()
    teacher.reconnect()
    assert (ann.state["coach"]["title"], teacher.state["form"]) == ("Aces", None)


HARMS = [
    "'{oops'",
    "'[]'",
    "'{}'",
    "x'ff00'",
    "json_set(value, '$.name', 5, '$.title', 5, '$.game', 7, '$.text', 'oops')",
]


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_table_costs_only_its_players(server, harm):
    first, second = server.table(), server.table()
    damage(server, harm, f"name = '{first[0].site['path'].rpartition('/')[2]}'")
    assert "is damaged" in first[0].reopen().state["lines"][0]
    play_together(pages := [page.reopen() for page in second])
    assert pages[0].state["status"] == "over"


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize(
    ("kind", "alarm", "playing"),
    [
        ("pupil", "1 pupil is damaged", 3),
        ("result", "progress is damaged", 3),
        ("game", "progress is damaged", 2),
        ("assignment", "assignment is damaged", 0),
    ],
)
def test_a_damaged_record_of_a_class_is_left_out_and_the_teacher_is_told(
    class_server, harm, kind, alarm, playing
):
    teacher, pupils = paired(class_server, "Ann", "Bob", "Cy", "Di")
    damage(class_server, harm, f"kind = '{kind}'")
    assert sum(page.reopen().state["kind"] == "table" for page in pupils) == playing
    [told] = teacher.reopen().panel["alarms"]
    assert alarm in told


def test_a_damaged_step_costs_only_that_step(class_server):
    ann = class_server.pupil("Ann")
    class_server.teacher().assign("lessons", "aces")
    ann.move("A to 1")
    damage(class_server, "'{oops'", "name LIKE 'step:%'")
    teacher = class_server.teacher()
    assert (teacher.panel["alarms"], teacher.texts("Ann")[0]) == (
        ["A part of the stored progress is damaged: Ann."],
        "1",
    )
    ann.reopen().move("A to 1")
    assert teacher.panel["alarms"] == []


@pytest.mark.parametrize("harm", [*HARMS, "json_remove(value, '$.link')"])
def test_a_damaged_class_is_not_made_anew_and_friends_play_on(class_server, harm):
    friends = class_server.table()
    damage(class_server, harm, "kind = 'class'")
    assert "1 class is damaged" in class_server.router.announcement()[-1]
    assert (class_server.teacher().state["classroom"], friends[0].reopen().state["kind"]) == (None, "table")
    assert "1 class is damaged" in class_server.teacher().state["alarms"][0]


def test_a_seats_link_opens_with_a_full_stop_after_it(server):
    ann, _ = server.table()
    link = ann.press("Move to another device")["dialog"]["invitation"]["link"]
    assert server.visit(link + ").").scene == ann.scene
