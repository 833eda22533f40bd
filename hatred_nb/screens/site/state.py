"""What a page is told of the site, and what it may ask of the site itself."""

from typing import Literal, TypedDict

from hatred_nb.screens.classroom.state import TeacherState
from hatred_nb.screens.elements import Button
from hatred_nb.screens.learn.state import LessonState, MapState
from hatred_nb.screens.protocol import Request, Text
from hatred_nb.screens.replay.state import ReplayState
from hatred_nb.screens.shared.room import RoomState
from hatred_nb.screens.site.address import Page
from hatred_nb.screens.site.rules import RulesState
from hatred_nb.screens.site.start import StartState
from hatred_nb.screens.statistics.screen import StatisticsState
from hatred_nb.screens.table.state import TableState

Section = (
    StartState
    | TableState
    | ReplayState
    | LessonState
    | MapState
    | StatisticsState
    | RulesState
    | RoomState
    | TeacherState
)


class Hello(Request, do="hello"):
    """The page's first request, once it has said what is stored."""

    query: str
    languages: list[str]
    key: str | None  # a secret from the link's fragment, which reaches no log


class GoToPage(Request, do="page"):
    value: Page


class FollowAddress(Request, do="return"):
    """The browser went back or forward."""

    query: str


class SiteLabels(TypedDict):
    title: Text
    busy: Text
    silent: Text
    lost: Text
    unkept: Text
    reload: Text | None  # None where the page comes back by itself
    copy: Text
    copied: Text
    cancel: Text
    close: Text


class OtherLanguage(TypedDict):
    request: Request
    code: str
    name: str


class Call(TypedDict):
    """It is the viewer's turn."""

    words: Text
    sound: bool


class SiteState(TypedDict):
    kind: Literal["site"]
    labels: SiteLabels
    keeps: list[str]  # how the names begin of the items that the browser keeps for this page
    home: str | None
    pages: list[tuple[Page, Text]]
    page: Page | None
    buttons: list[Button]
    other: OtherLanguage
    call: Call | None
    path: str | None  # in place of the address's own
    address: dict[str, str | None]  # the parameters that the site writes; a null is one to leave out
    section: Section | None
    restore: list[Request]  # see Restore; the section's own come after these
