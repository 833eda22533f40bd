"""The requests and the state of a table.

Each place on the table is a zone: ``stock``, ``aside``, ``centre:2``, ``pile:0``, ``side:0:3``, ``hand:0``, and
``hand:0:7`` for the sevens of an open hand.
"""

from typing import Literal, NotRequired, TypedDict

from hatred_nb.screens.protocol import Button, Dialog, Request, Setting, Text


class PlayMove(Request, do="move"):
    move: str


class Explain(Request, do="why"):
    """Asks why a zone that was clicked, or dragged ``onto`` another, cannot be played."""

    zone: str
    onto: str | None


class ExpectMoves(Request, do="expect-moves"):
    """Checks that the game has ``count`` moves, so that a page restores nothing onto a game that has moved on."""

    count: int


class ShowSidePiles(Request, do="sides"): ...


class LiftCurtain(Request, do="lift"): ...


class AskHint(Request, do="hint"): ...


class FollowTutor(Request, do="take-back"): ...


class IgnoreTutor(Request, do="insist"): ...


class SetTutor(Request, do="tutor"):
    value: bool


class SetPace(Request, do="pace"):
    value: float


class SetAutoForced(Request, do="auto"):
    value: bool


class Undo(Request, do="undo"): ...


class NewGame(Request, do="new"): ...


class SameDeal(Request, do="again"): ...


class NextRound(Request, do="next-round"): ...


class ShowScore(Request, do="score"): ...


class ShareGame(Request, do="share"): ...


class ShowDeal(Request, do="deal"): ...


class ShowRules(Request, do="rules"): ...


class SaveGame(Request, do="download"): ...


class Upload(Request, do="upload"):
    data: str  # the file, in base 64


class OfferToOpen(Request, do="offer-open"): ...


class Paste(Request, do="paste"):
    text: str


class RetryBot(Request, do="retry"): ...


class ReplaceBot(Request, do="replace"): ...


class OpenReview(Request, do="review"): ...


class AskVerdict(Request, do="verdict"):
    """Starts the review of a finished game in the background, for the coach's line in the ending."""


class TryMistake(Request, do="try-mistake"):
    """Opens the review at the worst mistake, to try it again."""


class OpenAllCards(Request, do="open"): ...


class LeaveReplay(Request, do="leave"): ...


class PlayOn(Request, do="play-on"): ...


class BackToReviewed(Request, do="reviewed"): ...


Status = Literal["your-move", "waiting", "over"]


class Heap(TypedDict):
    zone: str
    top: str | None
    size: int
    label: str
    spoken: str
    number: NotRequired[str]  # a centre pile's number
    standsFor: NotRequired[str]  # the rank that a wild card on a centre pile counts as


class RankGroup(TypedDict):
    zone: str
    rank: int
    cards: list[str]
    size: int
    spoken: str


class Hand(TypedDict):
    zone: str
    size: int
    label: str
    groups: list[RankGroup] | None  # None if it is face down


class SidePile(TypedDict):
    zone: str
    label: str
    cards: list[str]
    more: int
    spoken: str


class SeatPresence(TypedDict):
    here: bool
    words: Text


class SeatScene(TypedDict):
    name: str
    active: bool
    left: str
    pile: Heap
    hand: Hand
    sides: list[SidePile]
    presence: NotRequired[SeatPresence]  # whether a person at a shared table is here


class Scene(TypedDict):
    seats: list[SeatScene]  # the seats in order of play, the nearest first
    centre: list[Heap]
    stock: Heap
    aside: Heap


class Flight(TypedDict):
    """A card that slides from one zone to another."""

    source: str
    target: str
    card: str


class ShownPile(TypedDict):
    name: Text
    cards: list[str]
    best: bool


class Comparison(TypedDict):
    rows: list[ShownPile]
    text: Text


class Frame(TypedDict):
    """A scene, the cards that slide into it, and how many milliseconds it is held at the normal pace."""

    scene: Scene
    title: Text
    hold: int
    logEnd: int
    flights: NotRequired[list[Flight]]
    text: NotRequired[Text]
    notice: NotRequired[Text]
    fleeting: NotRequired[bool]  # the notice disappears at the next move
    until: NotRequired[str]  # the notice disappears when a card slides to this zone
    comparison: NotRequired[Comparison]


class LogLine(TypedDict):
    text: str
    tone: Literal["event", "own", "other"]
    minor: bool


class Option(TypedDict):
    move: str
    label: str
    question: NotRequired[Text]  # a question to confirm the move with


class Offer(TypedDict):
    """The moves from one zone, by target zone. ``click`` is the move to make at once, if there is no real
    choice.

    A discard ends the turn, so it is never a ``click``. A card that can only be discarded is ``spare``, and it
    is also ``quiet`` while another card can be played.
    """

    click: str | None
    targets: dict[str, list[Option]]
    ask: Text
    spare: bool
    quiet: bool


class Pointer(TypedDict):
    """An arrow at a move's card, and with ``both`` a second one at its target."""

    source: str
    target: str
    both: bool


class FeltLabels(TypedDict):
    end: Text | None  # None for a spectator, who has no such button
    sides: Text
    showSides: Text
    chooseRank: Text
    discard: Text
    playable: Text
    cancel: Text
    close: Text
    copy: Text
    copied: Text
    send: Text
    silent: Text
    table: Text
    tooOld: Text


class Curtain(TypedDict):
    """Hides the table between two people's turns at one device, until the next player presses its button."""

    text: Text
    button: Button


class FeltState(TypedDict):
    """The state of the felt, which is the playing area. ``frames`` animate what has happened since the last state."""

    revision: int
    pace: float
    labels: FeltLabels
    frames: list[Frame]
    log: list[LogLine]
    cut: bool  # if true, the page drops any earlier frames that it has not shown yet
    opening: bool  # the frames begin at the deal, so even a page that has just appeared shows them all
    status: Status
    prompt: Text
    offers: dict[str, Offer]
    pointer: Pointer | None
    dialog: Dialog | None
    curtain: Curtain | None
    restore: list[Request]  # the requests that restore this state after a reconnect


class ChanceRow(TypedDict):
    label: Text
    figure: Text
    range: Text
    bar: tuple[float, float, float]


class HintPanel(TypedDict):
    title: Text
    text: Text
    rowsTitle: Text
    rows: list[ChanceRow]
    others: Text
    lesson: Button | None
    notes: list[Text]


class SidePanel(TypedDict):
    """The log and the controls beside the felt. ``rest`` and ``settings`` are in the menu, whose label is ``more``."""

    logTitle: Text
    more: Text
    note: Text | None
    score: Text | None  # how a match stands
    main: list[Button]
    rest: list[Button]
    settings: list[Setting]


class TableState(FeltState):
    kind: Literal["table"]
    side: SidePanel
    hint: HintPanel | None
