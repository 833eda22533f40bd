"""Assignments: the games that count, lessons and questions, the marks, and the projector."""

import json
import time

import pytest

import hatred_nb as hn
from hatred_nb.lessons.courses import OUR_LESSONS
from hatred_nb.screens.classroom.spread import spread_of
from hatred_nb.screens.protocol import REQUESTS, as_json
from tests.online.in_process import play_together
from tests.screens.test_learn import step

FOUR, EIGHT = step(), step(goal=hn.goals.plays("8"), solution="8 to 3")


def results(server, key):
    return [pupil.results[key] for pupil in server.router.classroom.pupils.values()]


def items(page):
    page.ask("page", value="class")
    return {
        group["title"]: [(item["title"], item["mark"], item["warning"]) for item in group["items"]]
        for group in page.state["groups"]
    }


def test_everyone_gets_the_same_deal_and_no_request_replays_it_helps_or_shows_its_cards(
    class_server, teacher
):
    ann, bob = class_server.pupil("Ann"), class_server.pupil("Bob")
    key = teacher.assign("deal")
    assert ann.scene == bob.scene == class_server.pupil("Cy").scene
    [game] = [
        each
        for each in class_server.router.classroom.coursework._games.values()
        if each.pages[teacher.rows["Ann"]["key"]]
    ]
    allowed = {
        "stored",
        "refresh",
        "work",
        "restore",
        "hello",
        "lang",
        "rules",
        "sides",
        "expect-moves",
        "my-code",
        "confirm-code",
    }
    allowed |= {"assignment", "page", "return", "sign-out", "why", "pace", "move"}
    for _ in range(2):  # in the middle of the game, and after its end
        if ann.state["offers"]:
            ann.move(ann.first_move())
        fields = {"value": True, "text": "", "data": ""}
        assert [
            name for name in sorted(REQUESTS.keys() - allowed) if not ann.ask(name, **fields).get("refused")
        ] == []
        ann.play_out()
    assert str(game.session.game.deal) not in json.dumps(ann.received)
    assert ann.state["dialog"]["lines"][0] == f"Your mark: {teacher.texts('Ann')[0]} of 3."
    teacher.act(key, "close")
    assert hn.Game.from_text(ann.ask("download")["download"]["text"]) == game.session.game
    assert (bob.state["offers"], bob.ask("move", move="take pile"), teacher.texts("Bob")[:2]) == (
        {},
        {"refused": True},
        [None, "not finished"],
    )
    assert (teacher.act(key, "reopen")["refused"], list(items(bob))) == (True, ["Closed"])


def test_latecomers_are_paired_apart_and_an_absent_pupil_gets_no_mark(class_server, teacher):
    pages = {name: class_server.pupil(name) for name in ("Ann", "Bob")}
    key = teacher.assign("pairs")
    play_together(list(pages.values()), 5)
    scene, pages["Cy"] = pages["Ann"].scene, class_server.pupil("Cy")
    teacher.assign("lessons", "aces", now=False)
    teacher.ask("show-report", name=key)
    teacher.press("Pair the rest who are here (1)")
    assert (pages["Ann"].scene, pages["Cy"].scene["seats"][1]["name"]) == (scene, "Greedy bot")
    pages.pop("Bob").screen.close()
    play_together(list(pages.values()))
    assert (pages["Ann"].state["prompt"], pages["Cy"].state["status"]) == ("Bob is away.", "over")
    teacher.look("Ann")
    teacher.press("Split the pair")
    teacher.press("Pair the rest who are here (1)")
    pages["Ann"].play_out()
    assert [teacher.texts(name)[0] is None for name in ("Ann", "Bob", "Cy")] == [False, True, False]


def test_only_a_pupils_own_moves_make_her_late_and_a_round_can_be_deleted_under_her(
    class_server, teacher, monkeypatch
):
    pages, due = [class_server.pupil(name) for name in ("Ann", "Bob")], time.time() + 999
    key = teacher.assign("pairs", due=due)
    while not (pages[0].state["offers"] and all(result.at for result in results(class_server, key))):
        play_together(pages, 1)
    monkeypatch.setattr("time.time", lambda: due + 1)
    pages[0].move(pages[0].first_move())
    assert [result.at > due for result in results(class_server, key)] == [True, False]
    assert (teacher.act(key, "delete"), [page.state["kind"] for page in pages]) == ({}, ["classwork"] * 2)


def test_the_teacher_sees_no_hand_of_a_game_that_counts(class_server, teacher):
    ann = class_server.pupil("Ann")
    teacher.assign("deal")
    [game] = class_server.router.classroom.coursework._games.values()
    view, picture = game.session.game.view(None), teacher.look("Ann")["picture"]
    hand = {card for group in ann.scene["seats"][0]["hand"]["groups"] for card in group["cards"]}
    tops = set(map(str, view.pile_tops))
    assert {card for card in hand | tops if f'-{card}"' in picture} == tops


def test_a_pupils_page_lists_what_is_due_and_the_sheet_has_the_time_and_lateness(class_server, teacher):
    ann, _ = class_server.pupil("Аня; 7"), class_server.pupil("=1+1")
    teacher.assign("deal", title="Soon", due=time.time() + 999, now=False)
    key = teacher.assign("lessons", "aces", due=time.time() - 999, now=False)
    assert items(ann) == {"To do": [("Aces", None, "overdue"), ("Soon", None, None)]}
    ann.press("Start")
    ann.press("Hint")
    for each in OUR_LESSONS["aces"].steps:
        ann.move(*each.solution)
        ann.ask("next")
    assert (ann.state["kind"], items(ann)["Done"]) == ("classwork", [("Aces", "1.5 of 2", "late")])
    teacher.ask("hide-names", classroom=teacher.class_key, value=True)
    other, row = teacher.sheet()
    assert (other["Pupil"], other["Aces (out of 2)"], row["Aces (out of 2)"], row["Aces: late"]) == (
        "'=1+1",
        "",
        "1.5",
        "yes",
    )
    assert row["Aces: time"].startswith(time.strftime("%Y-"))
    teacher.submit("edit", "edit-assignment", title="Soon", due=None)
    teacher.ask("lang", value="ru")
    row = teacher.sheet(delimiter=";")[1]
    assert (row["Ученик"], row["Soon 2 (из 2)"], row["Soon 2: с опозданием"]) == ("Аня; 7", "1,5", "")
    teacher.act(key, "delete")
    assert list(items(ann)) == ["To do"]


def test_editing_or_deleting_an_assigned_lesson_takes_no_point_away_and_says_so(
    class_server, teacher, monkeypatch
):
    def serve(*steps):
        lessons = [hn.Lesson("Mine", steps)] if steps else []
        monkeypatch.setattr(class_server.router.lessons, "_from_file", lambda: lessons)
        return teacher.panel["report"]["lines"]

    ann, bob = class_server.pupil("Ann"), class_server.pupil("Bob")
    serve(FOUR, EIGHT)
    teacher.assign("lessons", "mine")
    ann.move(*FOUR.solution)
    assert "share its 2 points" in serve(EIGHT)[0]
    bob.move(*EIGHT.solution)
    assert (teacher.texts("Ann")[0], teacher.texts("Bob")[0]) == ("1", "2")
    assert "no longer exists" in serve()[0]
    assert (ann.state["kind"], [row["Mine (out of 2)"] for row in teacher.sheet()]) == (
        "classwork",
        ["1", "2"],
    )


def test_a_replaced_step_keeps_its_point_and_gives_no_second_one(class_server, teacher, monkeypatch):
    lessons = [hn.Lesson("Mine", [hn.Question("Aces?", answer=8), FOUR])]
    monkeypatch.setattr(class_server.router.lessons, "_from_file", lambda: lessons)
    ann, bob = class_server.pupil("Ann"), class_server.pupil("Bob")
    teacher.assign("lessons", "mine")
    for pupil in (ann, bob):
        pupil.ask("answer-question", value="8")
    lessons = [hn.Lesson("Mine", [hn.Question("How many aces?", answer=8), FOUR])]
    class_server.tick()
    assert bob.ask("answer-question", value="8") == {}
    lessons = [hn.Lesson("Mine", [FOUR, hn.Question("How many aces, in all?", answer=8)])]
    class_server.tick()
    ann.move(*FOUR.solution)
    assert [row["Mine (out of 2)"] for row in teacher.sheet()] == ["2", "1"]

    teacher.act(teacher.site["address"]["show"], "close")
    assert "no longer counts" in bob.state["coach"]["count"]


def test_a_lesson_written_on_the_teachers_page_is_assigned_marked_and_revealed(class_server, teacher):
    pages = [class_server.pupil(name) for name in ("Ann", "Bob", "Cy")]
    teacher.ask("page", value="lessons")
    teacher = teacher.reopen()
    text = "hatred-nb lesson, version 1\ntitle: Quiz\nquestion\nsay: Aces?\nchoice: 4\nchoice: 8\nanswer: 8\n"
    teacher.ask("upload", data=text.encode())
    teacher.ask("publish-lesson")
    teacher.ask("page", value="class")
    teacher.assign("lessons", "quiz")
    for page, answers in zip(pages, (["8"], ["4", "8"], ["4"]), strict=True):
        for answer in answers:
            page.ask("answer-question", value=answer)
    assert [row["Quiz (out of 1)"] for row in teacher.sheet()] == ["1", "0.5", ""]
    projector = class_server.visit(teacher.panel["projector"][0])
    assert (projector.state["spread"], [row["status"] for row in projector.state["rows"]]) == (
        None,
        ["1 of 1", "1 of 1", "0 of 1"],
    )
    for label, is_shown in (("Reveal", False), ("Add the right answer", True)):
        teacher.press(label)
        bars = projector.state_after_tick()["spread"]["bars"]
        assert [list(bar.values()) for bar in bars] == [["4", 2, False], ["8", 1, is_shown]]


@pytest.mark.parametrize(
    ("answers", "bars"),
    [
        ("8 8 4", [("4", 1, False), ("8", 2, True)]),
        ("4", [("4", 1, False), ("8", 0, True)]),
        ("", [("8", 0, True)]),
        (
            "-5 10 12 15 19 20 22 27 33 1000000",
            [
                ("under 10", 1, True),
                ("10 to under 15", 2, False),
                ("15 to under 20", 2, False),
                ("20 to under 25", 2, False),
                ("25 to under 30", 1, False),
                ("30 to under 35", 1, False),
                ("35 or more", 1, False),
            ],
        ),
    ],
)
def test_the_spread_of_numbers(answers, bars):
    question = hn.Question("How many?", answer=8)
    spread = spread_of(hn.Lesson("Quiz", [question]), question, answers.split(), True, None)
    assert [tuple(bar.values()) for bar in json.loads(as_json(spread, "en"))["bars"]] == bars


@pytest.mark.slow
def test_the_projector_sets_the_guesses_beside_the_games_that_statistics_plays(class_server, teacher):
    ann = class_server.pupil("Ann")
    teacher.assign("lessons", "guess-first")
    for answer in ("The one who starts", "70", "30"):
        ann.ask("answer-question", value=answer)
        ann.ask("next")
    projector = class_server.visit(teacher.panel["projector"][0])
    teacher.ask(**teacher.panel["report"]["questions"][1]["buttons"][0]["request"])
    teacher.press("Add the simulation")
    projector.state_after_tick()
    wins = hn.simulate("hatred", "greedy", games=50_000, seed=1, starter=0, progress=False).estimate(
        "starter_wins"
    )
    assert [value for _, value in projector.state_after_tick()["spread"]["figures"]] == [
        "70",
        f"{100 * wins.value:.1f}",
    ]
