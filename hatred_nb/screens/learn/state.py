"""The requests and the states of the lessons section."""

from typing import Literal, TypedDict

from hatred_nb.screens.protocol import Button, Request, Text
from hatred_nb.screens.table.state import FeltState


class OpenLesson(Request, do="lesson"):
    value: str


class ResumeStep(Request, do="resume-step"):
    """Open this step of the open lesson, and play the learner's moves in it again, or give their last answer."""

    index: int
    key: str  # the step's key, which is checked since the lesson may have been edited
    moves: list[str]


class OpenMap(Request, do="map"): ...


class AskHelp(Request, do="help"): ...


class GiveAnswer(Request, do="answer-question"):
    value: str


class ShowWhy(Request, do="refute"): ...


class NextStep(Request, do="next"): ...


class PlayFullGame(Request, do="play"): ...


class SetName(Request, do="name"):
    value: str


class SaveSummary(Request, do="summary"):
    name: str
    date: str


class CoachPanel(TypedDict):
    title: Text
    count: Text
    text: Text
    notes: list[Text]
    solved: bool
    coached: bool
    remark: Text | None
    mistake: bool
    buttons: list[Button]


class LessonState(FeltState):
    kind: Literal["lesson"]
    coach: CoachPanel


class AnswerForm(TypedDict):
    choices: list[tuple[str, Text]]  # each choice's value and label; with none, the answer is a number
    label: Text
    given: Text | None  # the last answer: a choice's value, or a number
    submit: Text
    maxLength: int


class QuestionState(TypedDict):
    kind: Literal["question"]
    revision: int
    key: str
    coach: CoachPanel
    form: AnswerForm
    felt: FeltState | None
    restore: list[Request]


class Tile(TypedDict):
    name: str
    title: Text
    number: int
    done: bool
    count: Text


class CourseTiles(TypedDict):
    title: Text
    count: Text | None  # the progress in a course of puzzles, whose tiles are too small to show their own
    lessons: list[Tile]


class HandIn(TypedDict):
    label: Text
    name: str
    submit: Text


class MapState(TypedDict):
    kind: Literal["map"]
    title: Text
    buttons: list[Button]
    courses: list[CourseTiles]
    handIn: HandIn
