import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from hatred_nb.online import store as store_module
from hatred_nb.online.store import FILE_NAME, Item, Store, StoreError
from tests.online.in_process import InProcessServer, TeacherTab, mover_first, play_together

SAMPLE = Path(__file__).parent.parent / "samples" / "v1-store.sqlite3"


@contextmanager
def refusing_writes(server):
    server.router.store._connection.execute("PRAGMA query_only = ON")
    yield
    server.router.store._connection.execute("PRAGMA query_only = OFF")


def test_nothing_is_made_until_something_is_kept(server):
    server.visit("/table/new")
    server.visit("/table/0123")
    assert list(server.folder.iterdir()) == []


def test_a_move_that_cannot_be_stored_is_not_made_and_nobody_sees_it(server, capsys):
    mover, other = mover_first(server.table())
    scenes, received = (mover.scene, other.scene), len(other.received)
    with refusing_writes(server):
        assert "cannot write its data" in mover.move(mover.first_move())["notice"]
        assert mover.press("Resign")["refused"]
    assert (mover.scene, other.scene) == scenes
    assert all(
        frame["scene"] == scenes[1]
        for state in other.received[received:]
        for frame in state["section"]["frames"]
    )
    assert capsys.readouterr().err.count(FILE_NAME) == 1
    play_together([mover, other])
    assert mover.state["status"] == "over"


def test_a_seat_or_a_step_that_cannot_be_stored_is_not_taken_or_marked(class_server):
    ann, guest = (
        class_server.pupil("Ann"),
        class_server.visit(class_server.visit("/table/new?opponent=friend").site["path"]),
    )
    ann.ask("return", query="lesson=aces")
    with refusing_writes(class_server):
        assert (guest.ask("join", value="Bob")["refused"], guest.state["kind"]) == (True, "room")
        assert (ann.move("A to 1")["refused"], ann.state["coach"]["solved"]) == (True, False)
    guest.ask("join", value="Bob")
    ann.ask("refresh")
    ann.move("A to 1")
    assert (guest.state["kind"], ann.state["coach"]["solved"]) == ("table", True)


def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.write(Item("a", "", "first", 1))
        store._connection.execute("PRAGMA max_page_count = 4")
        with pytest.raises(StoreError, match="disk is full"):
            store.write(Item("a", "", "first", 2), Item("a", "", "second", "x" * 100_000))
        assert store.read("a", "") == {"first": 1}


def test_the_teacher_is_told_of_a_full_disk_until_it_has_had_room_for_a_while(class_server, monkeypatch):
    teacher, database = class_server.teacher(), class_server.router.store._connection
    database.execute("PRAGMA max_page_count = 1")
    for number in range(200):
        if answer := class_server.visit(class_server.link("Pupils")).ask("join", value=f"Ann {number}"):
            break
    assert "disk is full" in answer["notice"]
    database.execute("PRAGMA max_page_count = 1000")
    class_server.pupil("Bob")
    assert "disk is full" in teacher.state_after_tick()["alarms"][0]
    monkeypatch.setattr(store_module, "_FAILURE_SECONDS", 0)
    class_server.pupil("Cy")
    assert teacher.state_after_tick()["alarms"] == []


def test_a_second_server_on_the_folder_is_refused_until_the_first_has_gone(server):
    path = server.table()[0].site["path"]
    server.restart()
    server.visit(path)
    second = InProcessServer(server.folder)
    assert "Another server" in second.visit(path).state["lines"][0]
    server.router.store.close()
    assert second.visit(path).state["kind"] == "table"
    second.router.store.close()


@pytest.mark.parametrize("harm", ["noise", "cut", "empty", "foreign", "newer"])
def test_a_file_that_cannot_be_used_is_refused_and_left_as_it_is(tmp_path, harm):
    file, whole = tmp_path / FILE_NAME, SAMPLE.read_bytes()
    file.write_bytes(
        {"noise": b"hello" * 999, "empty": b"", "cut": whole[: len(whole) // 2]}.get(harm, whole)
    )
    if harm in ("foreign", "newer"):
        with closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA user_version = 3" if harm == "newer" else "PRAGMA application_id = 1")
    before = file.read_bytes()
    with pytest.raises(StoreError, match="newer hatred-nb" if harm == "newer" else "damaged"):
        InProcessServer(tmp_path, "7B")
    assert file.read_bytes() == before


def test_the_store_of_version_1_opens_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_798_300_000)  # before its table expires
    shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    class_server = InProcessServer(tmp_path, "7Б")
    class_server.restart()
    assert [line.rpartition("/")[2] for line in class_server.router.announcement()[:2]] == [
        "jq62yqgq",
        "teacher#key=ptvqfct6gkfndxmekfznjrep4u",
    ]
    teacher = class_server.teacher()
    assert [(row["Pupil"], row["Aces, step 1"], row["Failed tries"]) for row in teacher.sheet("steps")] == [
        ("Cy", "", "1"),
        ("Аня", "alone", "0"),
        ("Боря", "with help", "0"),
    ]
    assert [list(row.values())[:5] for row in teacher.sheet()] == [
        ["Cy", "1", "1", "", ""],
        ["Аня", "1", "0", "1", ""],
        ["Боря", "1", "1", "", ""],
    ]
    assert class_server.visit("/projector/sy9gp4ptumtfvgyp").state["title"] == "A round of pairs"
    pages = [
        class_server.visit("/class/jq62yqgq?assignment=pairs", {"pupil:1fd72f7a6491ec86": code})
        for code in ("s2cjgbj2sw", "pry825r8ne", "6qbqk3y95v")
    ]
    play_together(pages)
    assert all(row["A round of pairs (out of 3)"] for row in teacher.sheet())
    pages[1].ask("assignment", key="deal")
    assert "3. 2C to 1, 3H to 1, end" in pages[1].ask("download")["download"]["text"]
    [table] = class_server.router.store.read("table", "")
    ann = class_server.visit(f"/table/{table}", {f"seat:{table}": "sample-secret-of-seat-0"})
    assert ([seat["name"] for seat in ann.scene["seats"]], "You 1, Bob 0" in ann.state["side"]["note"]) == (
        ["You", "Bob"],
        True,
    )
    class_server.router.store.close()


def test_a_class_of_version_1_stays_closed_and_keeps_its_names_hidden(tmp_path):
    with closing(sqlite3.connect(shutil.copy(SAMPLE, tmp_path / FILE_NAME))) as database, database:
        changed = "json_set(value, '$.is_open', json('false'), '$.hides_names', json('true'))"
        database.execute(f"UPDATE items SET value = {changed} WHERE kind = 'class'")
    with closing(Store(tmp_path)) as store:
        [record] = store.read("class", "").values()
    assert (record["is_open"], record["hides_names"]) == (False, True)


def test_the_store_of_version_2_opens_whole(tmp_path):
    shutil.copy(SAMPLE.with_name("v2-store.sqlite3"), tmp_path / FILE_NAME)
    class_server = InProcessServer(tmp_path)
    teacher = TeacherTab(class_server, "/teacher#key=ptvqfct6gkfndxmekfznjrep4u")
    assert (teacher.panel["title"], [row["In all"] for row in teacher.sheet()]) == (
        "Class 7Б",
        ["1", "1", "1"],
    )
    teacher.press("8A")
    assert [list(row.values()) for row in teacher.sheet("canvas")[1:]] == [
        ["Anna Smith", "40101", "", "1", "", "2"],
        ["Борис Иванов", "40102", "", "", "", "0.5"],
    ]
    assert [row["Week 1: late"] for row in teacher.sheet()] == ["yes", "", "yes"]
    assert [
        bar["count"] for bar in class_server.visit("/projector/3qcmzxw2bn7d693p").state["spread"]["bars"]
    ] == [1, 1]
    pages = [
        class_server.visit(f"/class/6zqrmh7v#key={code}")
        for code in ("e58d9smkfp", "9um6qc5dy9", "xg58nsjcuy")
    ]
    pages[2].ask("page", value="play")
    pages[2].press("Continue the game")
    assert pages[2].state["offers"]
    for page in pages:
        page.ask("page", value="class")
        [pairs] = [item for item in page.state["groups"][0]["items"] if item["title"] == "Pairs"]
        page.ask(**pairs["button"]["request"])
    play_together(pages)
    assert all(row["Pairs (out of 3)"] for row in teacher.sheet())
    assert teacher.state_after_tick()["alarms"] + teacher.panel["alarms"] == []
    class_server.router.store.close()
