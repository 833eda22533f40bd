"""The requests and the state of a replay and its review."""

from typing import Literal, NotRequired, TypedDict

from hatred_nb.screens.protocol import Button, CardRow, Request, Setting, Text
from hatred_nb.screens.table.state import FeltState


class GoToMove(Request, do="go"):
    value: int


class SeeAs(Request, do="seat"):
    value: int | Literal["all"]


class TryAgain(Request, do="try"):
    """Retries the mistake that was made after ``value`` moves."""

    value: int


class ShowBetterMove(Request, do="answer"): ...


class StepLabels(TypedDict):
    first: Text
    back: Text
    forward: Text
    last: Text


class ReplayControls(TypedDict):
    move: int
    last: int
    count: Text
    labels: StepLabels
    side: Setting | None
    exits: list[Button]
    heaps: list[CardRow]


class Curve(TypedDict):
    title: Text
    chances: list[float]
    levels: list[tuple[float, Text]]
    marks: list[int]


class ShareBar(TypedDict):
    label: Text
    value: float
    figure: Text


class ReviewFindings(TypedDict):
    sharesTitle: Text
    shares: list[ShareBar]
    mistakesTitle: Text
    mistakes: list[Button]
    detailsTitle: Text
    details: list[Text]
    onward: Text | None  # the lesson to do next: words, with a button where one can open it
    lesson: Button | None


class ReviewPanel(TypedDict):
    title: Text
    text: Text
    progress: NotRequired[float]
    findings: NotRequired[ReviewFindings]


class Proposal(TypedDict):
    """An offer from another player, such as a rematch, which is shown above the replay."""

    text: Text
    buttons: list[Button]


class ReplayState(FeltState):
    kind: Literal["replay"]
    replay: ReplayControls
    review: ReviewPanel | None
    curve: Curve | None
    proposal: Proposal | None
    aids: list[Button] | None  # the buttons shown while a mistake is retried
