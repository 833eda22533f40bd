"""The requests and the states of a class's pages: the teacher's, a pupil's first page, and the projector's."""

from typing import Literal, NotRequired, TypedDict

from hatred_nb.screens.protocol import Button, Icon, Invitation, Menu, Request, Setting, Text, Value


class Time(TypedDict):
    """A moment, which the page writes after ``words`` in the viewer's time zone."""

    words: Text
    at: float  # in seconds since 1970


# The teacher's page. A request that changes a class names it, since the page may show another by then.


class ShowClass(Request, do="show-class"):
    classroom: str


class ShowReport(Request, do="show-report"):
    name: str  # "marks", "steps" or an assignment's key


class ShowCourse(Request, do="course"):
    value: int


class LookAtPupil(Request, do="look"):
    pupil: str | None


FormName = Literal["new-class", "rename-class", "list", "assignment", "edit", "rename-pupil", "merge"]


class ShowForm(Request, do="show-form"):
    name: FormName | None  # None closes it


class ExpectAssignments(Request, do="expect-assignments"):
    """Checks that the class has ``count`` assignments, so that a form whose answer was lost is not sent twice."""

    count: int


class NameClass(Request, do="name-class"):
    title: str


class ArchiveClass(Request, do="archive-class"):
    classroom: str
    value: bool


class DeleteClass(Request, do="delete-class"):
    classroom: str


class HideNames(Request, do="hide-names"):
    classroom: str
    value: bool


class CloseClass(Request, do="close-class"):
    classroom: str
    value: bool


class ReplacePupilsLink(Request, do="replace-pupils-link"):
    classroom: str


class ReplaceTeachersLink(Request, do="replace-teachers-link"): ...


class AddNames(Request, do="add-names"):
    text: str


class UploadList(Request, do="upload-list"):
    data: str  # the file, in base 64


class ShowSlips(Request, do="slips"): ...


class SaveMarks(Request, do="marks"):
    format: Literal["marks", "steps", "canvas", "moodle"]


class SetAssignment(Request, do="set-assignment"):
    kind: Literal["lessons", "deal", "pairs"]
    title: str
    due: float | None
    lessons: list[str]
    rules: str
    bot: str
    now: bool  # whether to send everybody to it


class EditAssignment(Request, do="edit-assignment"):
    title: str
    due: float | None


AssignmentAction = Literal["now", "project", "unproject", "pair", "pair-absent", "close", "reopen", "delete"]


class ActOnAssignment(Request, do="assignment-action"):
    assignment: str
    action: AssignmentAction


class RevealAnswers(Request, do="reveal"):
    """Puts a question's spread of answers on the projector, or with None takes it off."""

    assignment: str
    question: str | None
    with_answer: bool


class RenamePupil(Request, do="rename-pupil"):
    name: str


class MergePupil(Request, do="merge-pupil"):
    entry: str


class SplitPair(Request, do="split-pair"):
    assignment: str
    pupil: str


class ReplaceCode(Request, do="replace-code"):
    pupil: str


class RemovePupil(Request, do="remove-pupil"):
    pupil: str


class OptionGroup(TypedDict):
    title: Text
    options: list[tuple[str, Text]]


class DialogField(TypedDict):
    name: str
    kind: Literal["text", "lines", "date", "list", "radio", "checks"]
    label: Text
    value: Value | None
    options: NotRequired[list[tuple[str, Text]]]
    groups: NotRequired[list[OptionGroup]]  # for "checks"
    placeholder: NotRequired[Text]
    shownFor: NotRequired[
        list[str]
    ]  # it is shown only while the form's radio buttons have one of these values


class DialogForm(TypedDict):
    """A form that the page fills in by itself. A button sends its request with the fields' values put in by name."""

    key: str  # what has been typed is kept for as long as this stays the same
    title: Text
    text: Text | None
    fields: list[DialogField]
    buttons: list[Button]


class Square(TypedDict, total=False):
    """A pupil's work at one step. A grid has a thousand, so empty fields are left out."""

    mark: Literal["alone", "helped"]
    tries: int  # the number of failed tries
    hint: bool  # help was taken, and the step is not solved yet
    here: bool


class GridCell(TypedDict, total=False):
    text: Text
    warning: Text
    at: float
    squares: list[Square]
    isMark: bool


class PupilRow(TypedDict):
    key: str
    name: Text
    present: bool
    stuck: bool
    place: Text
    cells: list[GridCell]


class GridColumn(TypedDict):
    title: Text
    note: NotRequired[Text]


class GridLabels(TypedDict):
    pupil: Text
    place: Text
    alone: Text
    helped: Text
    hint: Text
    tries: Text
    here: Text
    stuck: Text


class Grid(TypedDict):
    labels: GridLabels
    columns: list[GridColumn]
    rows: list[PupilRow]


class QuestionRow(TypedDict):
    text: Text
    count: Text
    buttons: list[Button]


class Report(TypedDict):
    """One assignment, all the marks, or the steps of a course."""

    title: Text
    due: Time | None
    lines: list[Text]
    news: list[Text]
    buttons: list[Button]
    menu: Menu | None
    course: Setting | None
    questions: list[QuestionRow]
    grid: Grid


class ReportLink(TypedDict):
    request: Request
    icon: Icon
    label: Text
    detail: Text | None
    due: Time | None
    current: bool


class PupilPanel(TypedDict):
    title: Text
    lines: list[Text]
    picture: str | None  # SVG
    buttons: list[Button]


class ClassPanel(TypedDict):
    title: Text
    alarms: list[Text]
    invitationTitle: Text
    invitation: Invitation
    projector: tuple[str, Text]  # the projector page's path, and the link's label
    menu: Menu
    buttons: list[Button]
    reports: list[ReportLink]
    report: Report
    pupil: PupilPanel | None


class TeacherState(TypedDict):
    kind: Literal["teacher"]
    classes: list[Button]
    archive: Menu | None
    alarms: list[Text]
    classroom: ClassPanel | None
    empty: Text
    form: DialogForm | None
    restore: list[Request]


class Slip(TypedDict):
    name: Text
    code: str
    qr: list[str]


class SlipsState(TypedDict):
    kind: Literal["slips"]
    title: Text
    text: Text  # what every slip says
    warning: Text | None
    back: Button
    print: Text
    address: str
    slips: list[Slip]


# A pupil's first page


class OpenAssignment(Request, do="assignment"):
    key: str | None  # None returns to the list


class ConfirmCode(Request, do="confirm-code"): ...


class CodeNotice(TypedDict):
    title: Text
    code: str
    text: Text
    button: Button


class WorkItem(TypedDict):
    key: str
    icon: Icon
    title: Text
    status: Text
    rule: Text
    times: list[Time]
    warning: Text | None
    mark: Text | None
    button: Button | None


class WorkGroup(TypedDict):
    title: Text
    items: list[WorkItem]


class ClassworkState(TypedDict):
    kind: Literal["classwork"]
    title: Text
    code: CodeNotice | None
    empty: Text | None
    buttons: list[Button]
    groups: list[WorkGroup]


# The projector


class ProjectedRow(TypedDict):
    name: Text
    status: Text
    tone: Literal["away", "here", "done", "won"]


class SpreadBar(TypedDict):
    label: Text
    count: int
    isAnswer: bool


class Spread(TypedDict):
    question: Text
    bars: list[SpreadBar]
    figures: list[tuple[Text, Text]]  # each one's label and value
    note: Text | None


class ProjectorState(TypedDict):
    kind: Literal["projector"]
    title: Text
    count: Text
    invitation: Invitation
    isJoining: bool  # whether the link is the main thing to show
    rows: list[ProjectedRow]
    spread: Spread | None
