"""The requests and the state of the teacher's page."""

from typing import Literal, TypedDict

from hatred_nb.screens.forms import Form
from hatred_nb.screens.friends.state import TextForm
from hatred_nb.screens.protocol import Button, Invitation, Request, ResultsTable, Setting, Text


class LookAtPupil(Request, do="look"):
    pupil: str | None


class RenamePupil(Request, do="rename-pupil"):
    pupil: str
    value: str


class RemovePupil(Request, do="remove-pupil"):
    pupil: str


class HideNames(Request, do="hide-names"):
    value: bool


class CloseClass(Request, do="close-class"):
    value: bool


class ShowCourse(Request, do="course"):
    value: int


class SetTask(Request, do="set-task"):
    task: Literal["lesson", "deal", "pairs"] | None


class ReplaceLink(Request, do="replace-link"):
    whose: Literal["pupils", "teacher"]


class SaveMarks(Request, do="marks"): ...


class DeleteClass(Request, do="delete-class"): ...


class GridCell(TypedDict):
    mark: Literal["alone", "helped"] | None
    tries: int  # the number of failed tries
    here: bool


class PupilRow(TypedDict):
    key: str
    name: Text
    present: bool
    stuck: bool
    place: Text
    cells: list[GridCell]


class GridColumn(TypedDict):
    """A lesson, which has a cell for each step."""

    title: Text
    steps: int


class GridLabels(TypedDict):
    pupil: Text
    place: Text
    alone: Text
    helped: Text
    tries: Text
    here: Text
    stuck: Text


class Grid(TypedDict):
    course: Setting
    labels: GridLabels
    columns: list[GridColumn]
    rows: list[PupilRow]


class PupilPanel(TypedDict):
    title: Text
    lines: list[Text]
    picture: str | None  # SVG
    rename: TextForm | None
    buttons: list[Button]


class TeacherState(TypedDict):
    kind: Literal["teacher"]
    title: Text
    alarms: list[Text]
    news: list[Text]
    invitation: Invitation
    projector: tuple[str, Text]  # the projector page's path, and the link's label
    grid: Grid
    taskTitle: Text
    task: Text
    form: Form
    results: list[ResultsTable]
    resultsFirst: bool  # whether the results go above the grid, as they do while the class plays games
    manageTitle: Text
    settings: list[Setting]
    buttons: list[Button]
    pupil: PupilPanel | None
    restore: list[Request]
