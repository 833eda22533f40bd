"""Classes and their pupils: joining, signing in, lists, links, and who may see what."""

import json

import pytest

from hatred_nb.grading.class_lists import read_class_list
from hatred_nb.i18n import HatredError
from hatred_nb.lessons.courses import OUR_LESSONS
from hatred_nb.online import classes, pupils
from hatred_nb.screens.protocol import REQUESTS

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (77)
    Points Possible,,,,,10.00
"Smith, Anna",40101,,asmith,7B,
"Иванов, Борис",40102,,bi,7B,9.00
"Student, Test",40999,,x,7B,
"""
MOODLE = """Имя;Фамилия;"Индивидуальный номер";"Адрес электронной почты";"Итог курса"
Anna;Smith;;anna@school.example;-
Борис;Иванов;17;boris@school.example;-
"""


def square(teacher, name, lesson=0):
    return teacher.rows[name]["cells"][1 + lesson]["squares"][0]


def test_the_grid_shows_who_did_a_step_alone_who_with_help_and_who_is_stuck(class_server, teacher):
    ann, bob, cy = (class_server.pupil(name) for name in ("Аня", "Bob", "Cy"))
    teacher.assign("lessons", "aces", "keep-playing")
    ann.move("A to 1")
    bob.press("Hint")
    assert square(teacher, "Bob") == {"hint": True, "here": True}
    bob.move("A to 1")
    assert [square(teacher, name).get("mark") for name in ("Аня", "Bob", "Cy")] == ["alone", "helped", None]
    for page, tries in ((cy, 3), (ann, 1)):
        page.ask("lesson", value="keep-playing")
        for _ in range(tries):
            page.move("4 to 1", "end")
    assert square(teacher, "Cy", 1) == {"tries": 3, "here": True}
    news = teacher.panel["report"]["news"]
    assert news[:2] == ["Here now: 3 of 3.", "May need help: Cy."]
    assert (cy.state["coach"]["title"] in news[2], "2 pupils" in news[2]) == (True, True)
    assert teacher.look("Cy")["picture"].startswith("<svg")


def test_a_pupil_who_comes_back_to_a_step_is_not_stuck_at_once(class_server, teacher, monkeypatch):
    ann = class_server.pupil("Ann")
    teacher.assign("lessons", "aces")
    later = pupils.time.monotonic() + 200
    monkeypatch.setattr("time.monotonic", lambda: later)
    assert teacher.rows["Ann"]["stuck"]
    assert (ann.reopen().state["kind"], teacher.rows["Ann"]["stuck"]) == ("lesson", False)


def test_what_a_browser_says_it_has_stored_marks_no_step(class_server, teacher):
    forged = {"step:aces:0": "alone", f"step:{OUR_LESSONS['aces'].steps[0].key}": "alone"}
    page = class_server.visit(class_server.link("Pupils"), dict(forged))
    page.ask("join", value="Ann")
    page.ask("stored", items=forged)
    teacher.assign("lessons", "aces")
    assert (teacher.texts("Ann")[0], page.state["coach"]["count"]) == (None, "Step 1 of 2")


def test_a_newcomer_is_told_her_code_before_she_is_sent_anywhere_and_it_works_after_a_restart(
    class_server, teacher
):
    teacher.assign("deal")
    ann, links = class_server.visit(class_server.link("Pupils")), class_server.router.announcement()
    ann.ask("join", value="Ann")
    code = ann.state["code"]["code"]
    ann.press("I have written it down")
    ann.move(ann.first_move())
    class_server.title = " 7б "
    class_server.restart()
    assert class_server.router.announcement() == links
    phone = class_server.visit(class_server.link("Pupils"))
    assert "Nobody in this class" in phone.ask("code", value="aaaaa-aaaaa")["notice"]
    phone.ask("code", value=f" {code.lower().replace('-', ' ').replace('a', 'а')} ")
    assert phone.state["code"] is None
    phone.press("Carry on")
    assert phone.scene == ann.scene


def test_all_the_tabs_of_a_device_are_one_pupil(class_server, teacher):
    first = class_server.pupil("Ann")
    second, [item] = class_server.visit(class_server.link("Pupils"), first.stored), first.stored
    second.ask("sign-out")
    first.ask("stored", items={item: None})
    assert (first.state["kind"], first.stored, first.ask("my-code")) == ("room", {}, {"refused": True})
    second.ask("join", value="Bob")
    first.ask("stored", items=first.stored)
    assert first.site["buttons"][-1]["label"] == "Bob"
    teacher.look("Bob")
    teacher.press("New code")
    assert [page.state["kind"] for page in (first, second)] == ["room", "room"]


def test_a_tab_that_was_offline_does_not_give_its_moves_to_the_next_pupil(class_server, teacher):
    tab = class_server.pupil("Ann")
    teacher.assign("lessons", "aces")
    tab.move("A to 1")
    other = class_server.visit(class_server.link("Pupils"), tab.stored)
    other.ask("sign-out")
    other.ask("join", value="Bob")
    tab.reconnect()
    assert (tab.site["buttons"][-1]["label"], teacher.texts("Ann")[0], teacher.texts("Bob")[0]) == (
        "Bob",
        "1",
        None,
    )


def test_a_pupil_has_the_whole_site_and_her_pages_share_the_marks(class_server, teacher):
    ann = class_server.pupil("Ann")
    other = class_server.visit(class_server.link("Pupils") + "?page=learn", ann.stored)
    ann.ask("page", value="learn")
    ann.ask("lesson", value="aces")
    ann.move("A to 1")
    assert other.state["courses"][0]["lessons"][2]["count"] == "1 of 2"
    ann.ask("page", value="play")
    ann = ann.reopen()
    assert ann.state["kind"] == "start"
    assert "friend" not in json.dumps(ann.state)
    ann.ask("play-now")
    ann.move(ann.first_move())
    assert ann.reopen().scene == ann.scene
    other.ask("return", query="")
    assert other.state["kind"] == "classwork"
    assert [(row["Steps solved"], row["Aces, step 1"]) for row in teacher.sheet("steps")] == [("1", "alone")]


@pytest.mark.parametrize("name", ["Anna Smith", "smith,  ANNA", "Аnnа Smith"])
def test_nobody_can_take_anothers_name(class_server, name):
    class_server.pupil("Anna Smith")
    assert (
        "name is taken" in class_server.visit(class_server.link("Pupils")).ask("join", value=name)["notice"]
    )


@pytest.mark.parametrize(
    ("text", "students"),
    [
        (CANVAS, [("Smith, Anna", "canvas", "40101"), ("Иванов, Борис", "canvas", "40102")]),
        (
            MOODLE,
            [
                ("Anna Smith", "moodle", "anna@school.example"),
                ("Борис Иванов", "moodle", "boris@school.example"),
            ],
        ),
        (
            "Identifier,Full name,Email address,Grade\nParticipant 7,Anna Smith,a@b.example,\n",
            [("Anna Smith", "moodle", "a@b.example")],
        ),
        ("1. Anna Smith\r\n\r\n2) Lee, Bo\n", [("Anna Smith", "", ""), ("Lee, Bo", "", "")]),
        ("Anna\tSmith\nBo\tLee", [("Anna Smith", "", ""), ("Bo Lee", "", "")]),
        ("№;Фамилия;Имя\n1;Иванов;Борис", [("Иванов Борис", "", "")]),
        ("Ann, Bob, Cy", [("Ann", "", ""), ("Bob", "", ""), ("Cy", "", "")]),
    ],
)
def test_lists_as_people_have_them(text, students):
    assert read_class_list(text) == students


@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "no names"), ("PK\3\4\0", "not a text file"), ("x" * 41, "too long")]
)
def test_a_bad_list_is_refused_with_its_cause(text, cause):
    with pytest.raises(HatredError, match=cause):
        read_class_list(text)


def test_a_list_keeps_the_work_of_those_who_have_joined_and_marks_go_back_by_its_ids(class_server, teacher):
    early = [class_server.pupil(name) for name in ("Anna Smith", "Боря", "Guest")]
    teacher.assign("lessons", "aces", title="Week 1")
    for page in early:
        page.move("A to 1")
    assert (
        "1 pupil was added" in teacher.submit("list", "upload-list", data=CANVAS.encode("utf-16"))["notice"]
    )
    assert "0 pupils" in teacher.submit("list", "upload-list", data=CANVAS.encode("cp1251"))["notice"]
    assert class_server.visit(class_server.link("Pupils")).state["join"] is None
    entry = teacher.rows["Иванов, Борис"]["key"]
    teacher.look("Боря")
    teacher.submit("merge", "merge-pupil", entry=entry)
    assert teacher.ask("marks", format="canvas")["notice"].partition(": ")[2].startswith("Guest.")
    assert [list(row.values()) for row in teacher.sheet("canvas")] == [
        ["Points Possible", "", "", "2"],
        ["Anna Smith", "40101", "", "1"],
        ["Иванов, Борис", "40102", "", "1"],
    ]
    teacher.submit("list", "add-names", text=MOODLE)
    assert teacher.sheet("moodle")[0] == {
        "Full name": "Anna Smith",
        "Email address": "anna@school.example",
        "Week 1": "1",
    }


def test_a_slips_code_signs_its_pupil_in(class_server, teacher):
    teacher.submit("list", "add-names", text="Bob\nAnn")
    teacher.press("Print the codes")
    [ann, _], page = teacher.state["slips"], class_server.visit(teacher.state["address"])
    page.ask("code", value=ann["code"])
    assert (ann["name"], page.site["buttons"][-1]["label"]) == ("Ann", "Ann")
    teacher.press("Back to the class")
    assert [row["place"] for row in teacher.rows.values()] == ["List of assignments", "has not signed in yet"]


def test_classes_are_made_renamed_archived_and_deleted_apart(class_server, teacher):
    ann = class_server.pupil("Unmistakable")
    teacher.assign("deal")
    first = teacher.class_key
    assert "already" in teacher.submit("new-class", "name-class", title="7б")["notice"]
    teacher.ask("name-class", title="10A")
    bob = class_server.pupil("Bob", teacher.panel["invitation"]["link"])
    teacher.submit("rename-class", "name-class", title="11A")
    assert ([tab["label"] for tab in teacher.state["classes"]], bob.state["title"], list(teacher.rows)) == (
        ["7Б", "11A", "New class"],
        "Class 11A",
        ["Bob"],
    )
    teacher.ask("archive-class", classroom=first, value=True)
    assert (ann.state["lines"], teacher.state["archive"]["buttons"][0]["label"]) == (
        ["Your teacher has archived this class."],
        "7Б",
    )
    teacher.ask("archive-class", classroom=first, value=False)
    assert ann.state["groups"][0]["items"][0]["title"] == "One deal for all"

    def is_on_disk():
        return b"Unmistakable" in b"".join(file.read_bytes() for file in class_server.folder.iterdir())

    assert is_on_disk()
    teacher.ask("delete-class", classroom=first)
    assert (is_on_disk(), ann.state["title"]) == (False, "This link does not work")
    class_server.title = None
    class_server.restart()
    assert (class_server.router.announcement()[0].split(":")[0], list(class_server.teacher().rows)) == (
        "Teacher",
        ["Bob"],
    )


def test_renaming_hiding_removing_and_closing(class_server, teacher):
    ann, bob = class_server.pupil("<b>Rude</b>"), class_server.pupil("Bob")
    projector, key = class_server.visit(teacher.panel["projector"][0]), teacher.class_key
    teacher.assign("pairs")
    teacher.look("<b>Rude</b>")
    teacher.submit("rename-pupil", "rename-pupil", name="Ann")
    assert (projector.state_after_tick()["rows"][0]["name"], bob.scene["seats"][1]["name"]) == (
        "Ann – Bob",
        "Ann",
    )
    teacher.ask("hide-names", classroom=key, value=True)
    shown = json.dumps([teacher.state_after_tick(), projector.state_after_tick()])
    assert [name for name in ("Ann", "Bob") if name in shown] == []
    teacher.ask("close-class", classroom=key, value=True)
    teacher.press("Remove")
    assert (list(teacher.rows), ann.state["join"]) == (["Pupil 2"], None)
    assert ann.state["lines"][0] == "Your teacher has removed you from the class."
    assert "personal code" in ann.ask("join", value="Ann")["notice"]
    assert "not given you a partner" in bob.state["lines"][0]


def test_a_replaced_link_keeps_out_newcomers_and_the_old_teachers_page(class_server, teacher):
    ann, old, leaked = class_server.pupil("Ann"), class_server.link("Pupils"), class_server.teacher()
    leaked.ask("page", value="lessons")
    teacher.press("Replace the pupils’ link")
    assert (class_server.visit(old).ask("join", value="Eve"), ann.reopen().state["kind"]) == (
        {"refused": True},
        "classwork",
    )
    assert teacher.press("Replace the teacher’s link")["dialog"]["copy"] == class_server.link("Teacher")
    assert (leaked.state_after_tick()["kind"], leaked.ask("new-lesson"), teacher.reopen().state["kind"]) == (
        "room",
        {"refused": True},
        "teacher",
    )


def test_no_request_from_any_other_page_reaches_the_teachers_data(class_server, teacher):
    class_server.pupil("Secret Name")
    assignment, classroom = teacher.assign("lessons", "aces"), class_server.router.classroom
    [pupil] = classroom.pupils.values()
    pages = [
        class_server.pupil("Eve"),
        class_server.visit(class_server.link("Pupils")),
        class_server.visit("/teacher?page=lessons"),
        class_server.visit(f"/teacher?class={classroom.key}#key={classroom.record.link}"),
        *class_server.table(),
        projector := class_server.visit(teacher.panel["projector"][0]),
    ]
    before = classroom.record, dict(classroom.coursework.assignments)
    fields = {"pupil": pupil.key, "classroom": classroom.key, "assignment": assignment, "action": "delete"}
    fields |= {"format": "marks", "key": None, "query": "", "languages": []}
    for page in pages:
        for name in sorted(REQUESTS.keys() - {"join", "sign-out", "hint", "review"}):
            for value in (True, "lessons", 0):
                page.ask(name, value=value, **fields)
        received = json.dumps(page.received)
        secrets = class_server.router.classes.teacher_code(), pupil.record.code, pupil.key
        assert [each for each in secrets if each in received.lower()] == []
        assert ("Secret Name" in received) == (page is projector)
    assert (classroom.record, classroom.coursework.assignments, len(teacher.rows)) == (*before, 2)


def test_a_full_class_says_so(class_server, monkeypatch):
    monkeypatch.setattr(classes, "MAX_PUPILS", 1)
    class_server.pupil("Ann")
    assert "up to 1" in class_server.visit(class_server.link("Pupils")).ask("join", value="Bob")["notice"]
