"""What every page of the site has around its section: the header, the connection banner, the title and the address."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypedDict

from hatred_nb.i18n import LANGUAGES, language_code, msg
from hatred_nb.screens.classroom.state import ClassworkState, ProjectorState, SlipsState, TeacherState
from hatred_nb.screens.context import SLOWEST_PACE, Context, SetLanguage
from hatred_nb.screens.friends.state import RoomState
from hatred_nb.screens.learn.state import LessonState, MapState, QuestionState
from hatred_nb.screens.lesson_editor.state import EditorState, LessonListState
from hatred_nb.screens.protocol import Button, Request, Route, Text, on
from hatred_nb.screens.replay.state import ReplayState
from hatred_nb.screens.rules import RulesState
from hatred_nb.screens.site.address import Page, read_address
from hatred_nb.screens.site.custom_game import CustomGameState
from hatred_nb.screens.site.games import GamesState
from hatred_nb.screens.site.start import StartState
from hatred_nb.screens.statistics import StatisticsState
from hatred_nb.screens.table.state import TableState

Section = (
    StartState
    | CustomGameState
    | GamesState
    | TableState
    | ReplayState
    | LessonState
    | QuestionState
    | MapState
    | StatisticsState
    | RulesState
    | RoomState
    | TeacherState
    | SlipsState
    | ClassworkState
    | ProjectorState
    | LessonListState
    | EditorState
)


class Hello(Request, do="hello"):
    """The page's first request, which follows ``Stored``."""

    query: str
    languages: list[str]
    key: str | None  # a secret from the link's fragment, which reaches no log
    clock: float | None = None  # the visitor's local time, in milliseconds since 1970


HeaderPage = Page | Literal["class", "lessons"]  # the last two are only on a class's pages


class GoToPage(Request, do="page"):
    value: HeaderPage


class FollowAddress(Request, do="return"):
    """The browser went back or forward."""

    query: str


class SiteLabels(TypedDict):
    title: Text
    busy: Text
    silent: Text
    lost: Text
    unkept: Text
    full: Text
    reload: Text | None  # None on a page that reconnects by itself
    copy: Text
    copied: Text
    send: Text
    cancel: Text
    close: Text


class OtherLanguage(TypedDict):
    request: Request
    code: str
    name: str


class Call(TypedDict):
    """Tells the viewer that it is their turn, in the tab's title and perhaps with a sound."""

    words: Text
    sound: bool


class SiteState(TypedDict):
    kind: Literal["site"]
    labels: SiteLabels
    keeps: list[str]  # the prefixes of the storage items that this page uses
    home: str | None
    pages: Sequence[tuple[HeaderPage, Text]]
    page: HeaderPage | None
    buttons: list[Button]
    other: OtherLanguage
    call: Call | None
    path: str | None  # a new path for the browser's address bar
    address: dict[str, str | None]  # the parameters that the site writes; a null is one to leave out
    section: Section | None
    restore: list[Request]  # see Restore; the section's own come after these


LABELS = SiteLabels(
    title=msg("Hatred and Malice"),
    busy=msg("The server is busy, and this is taking long. Your game is kept in this browser."),
    silent=msg("The server is not answering. Wait a little, or reload: your game is kept in this browser."),
    lost=msg("The connection to the game has ended. Reload to go on: your game is kept in this browser."),
    unkept=msg(
        "The connection to the game is lost, and this browser could not keep it. Reloading starts afresh."
    ),
    full=msg(
        "This browser’s storage is full or switched off. What it has is safe, but new moves will be gone when you "
        "close this tab. In “My games” you can save everything to a file, and delete old games."
    ),
    reload=msg("Reload"),
    send=msg("Send…"),
    copy=msg("Copy"),
    copied=msg("Copied"),
    cancel=msg("Cancel"),
    close=msg("Close"),
)
# The labels for the front page of ``hatred play``.
FRONT_PAGE_LABELS: SiteLabels = {
    **LABELS,
    "silent": msg("No connection. This page will come back by itself, and your game is kept."),
    "reload": None,
}
# The labels for a page whose game the server stores.
SERVER_LABELS: SiteLabels = {
    **LABELS,
    "busy": msg("The server is busy, and this is taking long."),
    "silent": msg("No connection. This page will come back by itself, and the server has kept everything."),
    "reload": None,
}
# The labels for a page whose Python runs in the browser.
STATIC_LABELS: SiteLabels = {
    **LABELS,
    "busy": msg("This is taking long. Wait a little, or reload: your game is kept in this browser."),
}


def site_state(
    context: Context, section: Section | None, labels: SiteLabels = LABELS, keeps: Sequence[str] = ("",)
) -> SiteState:
    """Returns a page's state around ``section``. A page that gets no section sends ``Hello``."""
    other: Literal["en", "ru"] = "ru" if context.settings.lang == "en" else "en"
    return SiteState(
        kind="site",
        labels=labels,
        keeps=list(keeps),
        home=None,
        pages=[],
        page=None,
        buttons=[],
        other={"request": SetLanguage(other), "code": other, "name": LANGUAGES[other]},
        path=None,
        address={},
        call=None,
        section=section,
        restore=[],
    )


def language_route(context: Context) -> Route:
    def choose(request: SetLanguage) -> None:
        context.storage.put("setting", "lang", request.value)
        context.settings.change(lang=request.value)

    return on(SetLanguage, choose)


def apply_settings(
    context: Context, languages: Sequence[str], lang: str | None = None, pace: float | None = None
) -> None:
    """Sets the language, the pace and the tutor: from the link, or else the storage, or else the browser's languages."""
    kept = context.storage.of("setting")
    codes = (language_code(str(tag)) for tag in (lang, kept.get("lang"), *languages[:20]))
    wanted = kept.get("pace") if pace is None else pace
    context.settings.change(
        lang=next((code for code in codes if code in LANGUAGES), None),
        pace=wanted if isinstance(wanted, int | float) and 0 <= wanted <= SLOWEST_PACE else None,
        tutor=kept.get("tutor") is True,
    )


class NoticePage:
    """A page that only says why there is nothing else to show."""

    def __init__(self, context: Context, notice: RoomState, home: str) -> None:
        self._context, self._notice, self._home = context, notice, home
        self._has_hello = False

    def routes(self) -> Iterator[Route]:
        yield on(Hello, self._handle_hello)
        yield language_route(self._context)

    def _handle_hello(self, hello: Hello) -> None:
        apply_settings(self._context, hello.languages, read_address(hello.query).lang)
        self._has_hello = True
        self.redraw()

    def redraw(self) -> None:
        state = site_state(
            self._context, self._notice if self._has_hello else None, SERVER_LABELS, keeps=["setting:lang"]
        )
        state["home"] = self._home
        self._context.show(state)

    def close(self) -> None:
        """Does nothing, since the page holds no resources."""
