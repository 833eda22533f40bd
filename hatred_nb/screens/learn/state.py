"""What a page is told of a lesson, and of the map of them."""

from typing import Literal, TypedDict

from hatred_nb.screens.elements import Button
from hatred_nb.screens.protocol import Text
from hatred_nb.screens.table.state import FeltState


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


class Tile(TypedDict):
    name: str
    title: Text
    number: int
    done: bool
    count: Text


class CourseTiles(TypedDict):
    title: Text
    count: Text | None  # for puzzles, whose tiles are too small to bear their own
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
