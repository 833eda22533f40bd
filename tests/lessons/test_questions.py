import json

import pytest

import hatred_nb as hn
from hatred_nb.lessons.marks import Marks
from hatred_nb.lessons.questions import is_right, read_answer
from tests.pages import Page, Tab

ACES = hn.Question("How many aces are in two decks?", answer=8, wrong="Count the suits.", done="Eight it is.")
STARTER = hn.Question("Does the starter win more often?", choices=["Yes", "No"], answer="No")
POLL = hn.Question("How long is a game?")
LESSON = hn.Lesson("Quiz", [ACES, STARTER, POLL])


def answer(page, value):
    return page.ask("answer-question", value=value)


def quiz(stored=None):
    return Tab("lesson=quiz", stored, lessons=[LESSON])


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("8", "8"),
        (" 8.0 ", "8"),
        ("2,5", "2.5"),
        (",5", "0.5"),
        ("1 000", "1000"),
        ("50 %", "50"),
        ("−3", "-3"),
        ("-0", "0"),
        ("0,125", "0.125"),
    ],
)
def test_a_number_is_read_as_people_type_it(typed, read):
    assert read_answer(POLL, typed) == read


@pytest.mark.parametrize("typed", ["", "eight", "nan", "1e9", "1.2.3", "9" * 21, "٣"])
def test_what_is_not_a_number_is_refused_and_costs_nothing(typed):
    tab = quiz()
    assert answer(tab, typed)["notice"].startswith("Type a number")
    assert not [key for key in tab.stored if ACES.key in key]


def test_a_comma_that_could_be_either_is_asked_about():
    with pytest.raises(ValueError, match=r"Write 1250 or 1\.250"):
        read_answer(POLL, "1,250")


def test_within_includes_its_ends():
    question = hn.Question("About?", answer=0.3, within=0.1)
    assert [is_right(question, given) for given in ("0.19", "0.2", "0.4", "0.41")] == [
        False,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"choices": "Yes, No"}, "list of 2 to 10"),
        ({"choices": ["Yes", "Yes "]}, "different choices"),
        ({"choices": ["Yes", "No"], "answer": "Maybe"}, "not one of the choices"),
        ({"answer": "Yes"}, "needs choices"),
        ({"answer": True}, "needs choices"),
        ({"answer": float("nan")}, "Type a number"),
        ({"position": "AS"}, "unfinished game"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        hn.Question("Well?", **arguments)


def test_the_key_follows_the_task_and_not_the_order_of_choices_or_the_remarks():
    same = hn.Question(STARTER.say, choices=["No", "Yes"], answer="No", done="Good.")
    others = [
        hn.Question("Another?", choices=["Yes", "No"], answer="No"),
        hn.Question(STARTER.say, choices=["Yes", "No"], answer="Yes"),
        hn.Question(STARTER.say, choices=["Yes", "No"], answer="No", position=hn.Game(deal=1)),
    ]
    assert same.key == STARTER.key not in {other.key for other in others}


def test_only_a_right_first_answer_is_solved_alone():
    tab = quiz()
    assert "Eight" not in json.dumps(tab.received)
    answer(tab, "8")
    assert tab.state["coach"]["remark"] == "Eight it is."
    tab.press("Next")
    answer(tab, "Yes")
    answer(tab, "Yes")  # a double tap is one failure
    assert tab.state["coach"]["remark"] == "That is not right. Try again."
    assert tab.ask("next")["refused"]
    tab.press("Show the answer")
    assert tab.state["coach"]["remark"] == "The answer is “No”."
    answer(tab, "No")
    marks = Marks(tab.connection.context.storage)
    assert marks.of(LESSON) == ["alone", "helped", None]
    assert (marks.first_answer(STARTER), marks.failures(STARTER)) == ("Yes", 1)


def test_a_reload_does_not_forget_a_wrong_answer():
    tab = quiz()
    assert tab.ask("help")["refused"]
    answer(tab, "4")
    again = quiz(tab.stored)
    answer(again, "8")
    assert again.marks == {ACES.key: "helped"}


def test_a_reconnect_shows_the_same_and_counts_no_second_failure():
    tab = quiz()
    answer(tab, "4")
    tab.press("Show the answer")
    before = tab.state["coach"], tab.state["form"], dict(tab.stored)
    tab.reconnect()
    assert (tab.state["coach"], tab.state["form"], tab.stored) == before


def test_a_poll_keeps_the_first_answer_in_every_tab():
    stored = {f"step:{question.key}": "alone" for question in (ACES, STARTER)}
    first, second = quiz(stored), quiz(stored)
    answer(first, "99,5")
    second.receive_from_other_tabs()
    assert answer(second, "10")["refused"]
    second.ask("lang", value="ru")
    assert (second.state["form"]["given"], second.marks[POLL.key]) == ("99,5", "alone")


def test_a_position_shows_seat_0_its_own_view_and_takes_no_move():
    position = hn.position(hand="AS 2H", other_hands="9C 9D")
    page = Page(hn.learn(hn.Lesson("Look", [hn.Question("How many fit?", answer=1, position=position)])))
    shown = json.dumps(page.state)
    assert ("AS" in shown, "9C" in shown, page.state["felt"]["offers"]) == (True, False, {})
    assert page.ask("move", move="A to 1", revision=page.state["felt"]["revision"])["refused"]
    assert "<svg" in page.widget._picture()
