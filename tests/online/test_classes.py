import csv
import json

import pytest

from hatred_nb.lessons.courses import OUR_LESSONS
from hatred_nb.online import classes
from hatred_nb.screens.protocol import REQUESTS
from tests.online.in_process import play_together


@pytest.fixture
def teacher(class_server):
    return class_server.visit(class_server.link("Teacher"))


def rows(teacher):
    return {row["name"]: row for row in teacher.state_after_tick()["grid"]["rows"]}


def cell(teacher, name, lesson="Aces"):
    row, columns = rows(teacher)[name], teacher.state["grid"]["columns"]
    before = columns[: [column["title"] for column in columns].index(lesson)]
    return row["cells"][sum(column["steps"] for column in before)]


def sheet(teacher, delimiter=","):
    text = teacher.ask("marks")["download"]["text"]
    assert text.isascii() or text.startswith("\ufeff")
    return list(csv.DictReader(text.removeprefix("\ufeff").splitlines(), delimiter=delimiter))


def test_the_grid_shows_who_did_a_step_alone_who_with_help_and_who_is_stuck(class_server, teacher):
    ann, twin, cy = (class_server.pupil(name) for name in ("Аня", "аня", "Cy"))
    teacher.ask("field", name="lesson", value="aces")
    teacher.press("Send everyone to the lesson")
    ann.move("A to 1")
    twin.press("Hint")
    twin.move("A to 1")
    assert [cell(teacher, name)["mark"] for name in ("Аня", "аня (2)", "Cy")] == ["alone", "helped", None]
    cy.ask("lesson", value="keep-playing")
    for _ in range(3):
        cy.move("4 to 1", "end")
    ann.ask("lesson", value="keep-playing")
    ann.move("4 to 1", "end")
    teacher.ask("course", value=3)
    title = cy.state["coach"]["title"]
    assert cell(teacher, "Cy", title) == {"mark": None, "tries": 3, "here": True}
    assert teacher.state["news"][:2] == ["Here now: 3 of 3.", "May need help: Cy."]
    assert (title in teacher.state["news"][2], "2 pupils" in teacher.state["news"][2]) == (True, True)
    teacher.ask("look", pupil=rows(teacher)["Cy"]["key"])
    assert teacher.state["pupil"]["picture"].startswith("<svg")


def test_what_a_browser_says_it_has_stored_marks_no_step(class_server, teacher):
    forged = {"step:aces:0": "alone", f"step:{OUR_LESSONS['aces'].steps[0].key}": "alone"}
    page = class_server.visit(class_server.link("Pupils"), dict(forged))
    page.ask("join", value="Ann")
    page.ask("stored", items=forged)
    page.ask("lesson", value="aces")
    assert (cell(teacher, "Ann")["mark"], page.state["coach"]["count"]) == (None, "Step 1 of 2")


def test_a_pupil_carries_on_after_a_restart_and_on_another_device_by_a_typed_code(class_server):
    ann, links = class_server.pupil("Ann"), list(class_server.router.announcement())
    ann.ask("play-now")
    ann.move(ann.first_move())
    code = ann.ask("my-code")["dialog"]["text"].split()[3].rstrip(".")
    class_server.title = " 7б "
    class_server.restart()
    assert list(class_server.router.announcement()) == links
    assert class_server.visit(f"{class_server.link('Pupils')}?{ann.address}", ann.stored).scene == ann.scene
    phone = class_server.visit(class_server.link("Pupils"))
    assert "Nobody in this class" in phone.ask("code", value="aaaaa-aaaaa")["notice"]
    phone.ask("code", value=f" {code.lower().replace('-', ' ').replace('a', 'а')} ")
    phone.press("Continue the game")
    assert phone.scene == ann.scene
    phone.ask("sign-out")
    assert (phone.state["kind"], phone.stored) == ("room", {})


def test_two_pages_of_one_pupil_share_the_marks(class_server):
    ann = class_server.pupil("Ann")
    other = class_server.visit(class_server.link("Pupils") + "?page=learn", ann.stored)
    ann.ask("lesson", value="aces")
    ann.move("A to 1")
    assert other.state["courses"][0]["lessons"][2]["count"] == "1 of 2"


def test_everyone_gets_the_same_deal_a_latecomer_too_and_the_first_result_stands(class_server, teacher):
    ann, bob = class_server.pupil("Ann"), class_server.pupil("Bob")
    teacher.press("One deal for all")
    late = class_server.pupil("Cy")
    assert ann.scene == bob.scene == late.scene
    ann.play_out()
    bob.move(bob.first_move())
    played, scene = teacher.state_after_tick()["results"][0]["rows"], bob.scene
    assert [(row[0], row[1] == "not finished") for row in played][:1] == [("Ann", False)]
    ann.ask("undo")
    bob.ask("page", value="rules")
    bob.ask(**bob.site["buttons"][0]["request"])
    assert (teacher.state_after_tick()["results"][0]["rows"], bob.scene) == (played, scene)


def test_the_class_is_paired_with_a_bot_for_the_odd_one_and_the_standings_outlast_the_round(
    class_server, teacher
):
    pupils = [class_server.pupil(name) for name in ("Ann", "Bob", "Cy")]
    teacher.press("Pair the class")
    assert sorted(page.scene["seats"][1]["name"] == "Greedy bot" for page in pupils) == [False, False, True]
    play_together(pupils, 5)
    scenes = [page.scene for page in pupils]
    class_server.restart()
    pupils, teacher = (
        [class_server.visit(class_server.link("Pupils"), page.stored) for page in pupils],
        class_server.visit(class_server.link("Teacher")),
    )
    assert [page.scene for page in pupils] == scenes
    assert [page.ask("deal") for page in pupils] == [{"refused": True}] * 3
    play_together(pupils)
    standings = [row[:3] for row in teacher.state_after_tick()["results"][0]["rows"]]
    assert ([row[2] for row in standings], standings[0][1], standings[-1][1]) == (["1"] * 3, "1", "0")
    teacher.press("End the task")
    assert [row[:3] for row in teacher.state["results"][0]["rows"]] == standings
    assert [page.state["title"] for page in pupils] == ["The teacher has ended the game"] * 3
    pupils[0].ask("page", value="play")
    assert pupils[0].state["kind"] == "start"


def test_back_returns_to_the_paired_game_and_the_projector_shows_the_tasks_results(class_server, teacher):
    ann, _ = class_server.pupil("Ann"), class_server.pupil("Bob")
    projector = class_server.visit(teacher.state["projector"][0])
    teacher.press("One deal for all")
    assert [row[:2] for row in projector.state_after_tick()["results"]["rows"]] == [
        ["Ann", "not finished"],
        ["Bob", "not finished"],
    ]
    teacher.press("Pair the class")
    scene = ann.scene
    ann.ask("page", value="learn")
    ann.ask("return", query="")
    assert (ann.scene, projector.state_after_tick()["results"]["rows"][0]) == (
        scene,
        ["Ann", "0", "0", "Bob"],
    )


def test_the_teacher_sees_no_hand_of_a_paired_game(class_server, teacher):
    ann, _ = class_server.pupil("Ann"), class_server.pupil("Bob")
    teacher.press("Pair the class")
    teacher.ask("look", pupil=rows(teacher)["Ann"]["key"])
    view = class_server.router.classroom.tables[0].session.game.view(None)
    hand = {card for group in ann.scene["seats"][0]["hand"]["groups"] for card in group["cards"]}
    picture = teacher.state["pupil"]["picture"]
    assert {card for card in hand | set(map(str, view.pile_tops)) if f'-{card}"' in picture} == set(
        map(str, view.pile_tops)
    )


def test_renaming_hiding_removing_and_closing(class_server, teacher):
    ann, _ = class_server.pupil("<b>Rude</b>"), class_server.pupil("Bob")
    projector, key = class_server.visit(teacher.state["projector"][0]), rows(teacher)["<b>Rude</b>"]["key"]
    teacher.press("Pair the class")
    teacher.ask("rename-pupil", pupil=key, value="Ann")
    assert (
        [row[0] for row in projector.state_after_tick()["results"]["rows"]],
        ann.site["buttons"][-1]["label"],
    ) == (
        ["Ann", "Bob"],
        "Ann",
    )
    teacher.ask("hide-names", value=True)
    teacher.ask("look", pupil=key)
    assert [
        name
        for name in ("Ann", "Bob")
        if name in json.dumps([teacher.state_after_tick(), projector.state_after_tick()])
    ] == []
    teacher.ask("close-class", value=True)
    teacher.ask("remove-pupil", pupil=key)
    assert (list(rows(teacher)), ann.state["join"], ann.stored) == (["Pupil 2"], None, {})
    assert ann.state["lines"][0] == "Your teacher has removed you from the class."
    assert "closed to newcomers" in ann.ask("join", value="Ann")["notice"]


def test_a_replaced_link_keeps_out_newcomers_and_the_old_teachers_page(class_server, teacher):
    ann, old, leaked = (
        class_server.pupil("Ann"),
        class_server.link("Pupils"),
        class_server.visit(class_server.link("Teacher")),
    )
    teacher.ask("replace-link", whose="pupils")
    assert (class_server.visit(old).ask("join", value="Eve"), ann.reopen().state["kind"]) == (
        {"refused": True},
        "start",
    )
    shared = class_server.visit(old, ann.stored)
    shared.ask("sign-out")
    assert (shared.ask("join", value="Eve"), shared.state["other"]["request"]["do"]) == (
        {"refused": True},
        "code",
    )
    assert teacher.ask("replace-link", whose="teacher")["dialog"]["copy"] == class_server.link("Teacher")
    assert (leaked.state_after_tick()["kind"], leaked.ask("marks"), teacher.reopen().state["kind"]) == (
        "room",
        {"refused": True},
        "teacher",
    )


def test_no_request_from_any_other_page_reaches_the_teachers_data(class_server, teacher):
    class_server.pupil("Secret Name")
    record, [pupil] = class_server.router.classroom.record, class_server.router.classroom.pupils.values()
    pages = [
        class_server.pupil("Eve"),
        class_server.visit(class_server.link("Pupils")),
        class_server.visit("/teacher"),
        class_server.visit("/teacher#key=" + record.link),
    ]
    pages += [*class_server.table(), projector := class_server.visit(teacher.state["projector"][0])]
    before = class_server.router.classroom.record
    for page in pages:
        for name in sorted(REQUESTS.keys() - {"join", "sign-out", "hint", "review"}):
            for value in (True, "x", 0):
                page.ask(
                    name,
                    value=value,
                    pupil=pupil.key,
                    task="pairs",
                    whose="teacher",
                    key=None,
                    query="",
                    languages=[],
                )
        received = json.dumps(page.received)
        assert [
            each for each in (record.teacher, pupil.record.code, pupil.key) if each in received.lower()
        ] == []
        assert ("Secret Name" in received) == (page is projector)
    assert (class_server.router.classroom.record, len(rows(teacher))) == (before, 2)


def test_the_spreadsheet_has_real_names_as_text_and_the_languages_separator(class_server, teacher):
    ann, _ = class_server.pupil("Аня; 7"), class_server.pupil("=1+1")
    ann.ask("lesson", value="aces")
    ann.move("A to 1")
    teacher.ask("hide-names", value=True)
    assert [(row["Pupil"], row["Steps solved"], row["Aces, step 1"]) for row in sheet(teacher)] == [
        ("Аня; 7", "1", "alone"),
        ("'=1+1", "0", ""),
    ]
    teacher.ask("lang", value="ru")
    assert sheet(teacher, ";")[0]["Ученик"] == "Аня; 7"


def test_deleting_the_class_leaves_no_name_on_the_disk(class_server, teacher):
    ann = class_server.pupil("Unmistakable")
    ann.ask("start")
    teacher.press("Pair the class")
    assert b"Unmistakable" in b"".join(file.read_bytes() for file in class_server.folder.iterdir())
    teacher.press("Delete the class")
    assert b"Unmistakable" not in b"".join(file.read_bytes() for file in class_server.folder.iterdir())
    assert (teacher.state["title"], ann.state["title"]) == ("The class is deleted", "This link does not work")


def test_a_full_class_says_so(class_server, monkeypatch):
    monkeypatch.setattr(classes, "MAX_PUPILS", 1)
    class_server.pupil("Ann")
    assert "its limit" in class_server.visit(class_server.link("Pupils")).ask("join", value="Bob")["notice"]
