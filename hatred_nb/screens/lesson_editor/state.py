"""The requests and the states of the lesson editor."""

from typing import Literal, TypedDict

from hatred_nb.screens.forms import Form
from hatred_nb.screens.protocol import Button, Menu, Request, Text
from hatred_nb.screens.table.state import FeltState

Tab = Literal["words", "cards", "solution"]


class EditLesson(Request, do="edit-lesson"):
    key: str | None  # None returns to the list


class NewLesson(Request, do="new-lesson"): ...


class DownloadLessons(Request, do="download-lessons"): ...


class PublishLesson(Request, do="publish-lesson"): ...


class DeleteLesson(Request, do="delete-lesson"): ...


class EditStep(Request, do="edit-step"):
    index: int
    tab: Tab


class AddStep(Request, do="add-step"):
    kind: Literal["step", "question"]


class MoveStep(Request, do="move-step"):
    by: Literal[-1, 1]


class DeleteStep(Request, do="delete-step"): ...


class TakeBackMove(Request, do="take-back-move"): ...


class TryStep(Request, do="try-step"):
    """Shows the step as a pupil will see it, or with False returns to editing it."""

    value: bool


class LessonRow(TypedDict):
    request: Request
    title: Text
    detail: Text


class LessonListState(TypedDict):
    kind: Literal["lesson-list"]
    revision: int
    title: Text
    text: Text
    problem: Text | None
    rows: list[LessonRow]
    buttons: list[Button]
    restore: list[Request]


class StepTile(TypedDict):
    request: Request
    label: Text  # what a screen reader says for its number
    current: bool
    finished: bool


class StepPanel(TypedDict):
    title: Text
    tabs: list[Button]
    text: Text
    form: Form
    lacks: Text | None  # why the step is not finished
    buttons: list[Button]
    menu: Menu
    felt: FeltState | None


class EditorState(TypedDict):
    kind: Literal["lesson-editor"]
    revision: int
    back: Button
    titleForm: Form
    status: Text
    buttons: list[Button]
    menu: Menu
    stepsLabel: Text
    steps: list[StepTile]
    add: list[Button]
    step: StepPanel | None
    empty: Text
    restore: list[Request]
