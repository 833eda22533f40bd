"""The front page: its header, and switching between the start page, the table and the other sections."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from hatred_nb.engine.errors import RecordError
from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import msg, one_after_another
from hatred_nb.lessons.courses import find_lesson
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.screens.context import Context
from hatred_nb.screens.learn.screen import LearnScreen
from hatred_nb.screens.learn.state import OpenLesson
from hatred_nb.screens.protocol import Answer, Button, Request, Route, Screen, Text, on
from hatred_nb.screens.rules import RulesScreen
from hatred_nb.screens.site.address import (
    GAME_PARAMETERS,
    STATISTICS_PARAMETERS,
    Address,
    Page,
    deal_link,
    read_address,
    statistics_parameters,
)
from hatred_nb.screens.site.start import NO_FRIENDS, Friends, StartScreen
from hatred_nb.screens.site.state import (
    LABELS,
    STATIC_LABELS,
    FollowAddress,
    GoToPage,
    Hello,
    Section,
    SiteLabels,
    apply_settings,
    language_route,
    site_state,
)
from hatred_nb.screens.site.visitor import Visitor, WinRecord, opponent_of, reading_job
from hatred_nb.screens.statistics import StatisticsScreen, StoredStatistics, StoredStatisticsScreen
from hatred_nb.screens.table.controls import NOT_BY_NUMBER, UPLOAD_BUTTON, table_screen
from hatred_nb.screens.table.screen import TableScreen, end_screen_of
from hatred_nb.screens.table.state import NewGame, OfferPaste, TableState
from hatred_nb.screens.table.viewers import Owner
from hatred_nb.session import Player, Session


class OpenStartPage(Request, do="form"): ...


class ShareDeal(Request, do="share"): ...


_SHARE = Button(request=ShareDeal(), label=msg("Share this deal"))


class SiteControls:
    """What the site adds to a table: the button to the start page, the link to the deal, and the win record."""

    def __init__(self, session: Session, record: WinRecord, open_start_page: Callable[[], None]) -> None:
        self._session, self._record, self._open_start_page = session, record, open_start_page

    def routes(self) -> Iterator[Route]:
        yield on(OpenStartPage, lambda _: self._open_start_page())
        yield on(ShareDeal, self._share)

    def _share(self, _: ShareDeal) -> Answer:
        if self._session.game.deal is None:
            return Answer(NOT_BY_NUMBER)
        return Answer(
            dialog={
                "title": msg("Share this deal"),
                "text": msg("This link deals the same cards under the same rules."),
                "link": deal_link(self._session.game),
                "onlyHere": msg("This address works only on this computer."),
            }
        )

    def draw(self, state: TableState) -> None:
        side = state["side"]
        # New game opens the start page with no confirmation, since the game can be resumed from there.
        to_start = Button(request=OpenStartPage(), label=msg("New game"))
        side["main"] = [to_start if button["request"] == NewGame() else button for button in side["main"]]
        for button in side["rest"]:
            if button["request"] in (UPLOAD_BUTTON["request"], OfferPaste()):
                button["confirm"] = None
        side["rest"].append(_SHARE)
        if ending := end_screen_of(state):
            ending["buttons"].append(_SHARE)
            if (opponent := opponent_of(self._session.game)) and (line := self._record.line(opponent)):
                ending["text"] = one_after_another([ending["text"], line])


_SectionName = Literal["start", "table", "learn", "statistics", "rules"]

PAGES: list[tuple[Page, Text]] = [
    ("learn", msg("Learn")),
    ("play", msg("Play")),
    ("statistics", msg("Statistics")),
    ("rules", msg("Rules")),
]
_WRITTEN = ("page", "lesson", *GAME_PARAMETERS, *STATISTICS_PARAMETERS)


class SiteScreen:
    """The front page's screen. It shows only its header until the page has sent ``Hello``.

    With ``stored_statistics``, the Statistics section shows stored results.
    """

    def __init__(
        self,
        context: Context,
        own_lessons: Callable[[], Sequence[Lesson]] = tuple,
        friends: Friends = NO_FRIENDS,
        stored_statistics: StoredStatistics | None = None,
        labels: SiteLabels = LABELS,
    ) -> None:
        self._labels = STATIC_LABELS if stored_statistics else labels
        self._context, self._own_lessons, self._stored_statistics = context, own_lessons, stored_statistics
        self._section_name: _SectionName | None = None
        self.visitor = Visitor(context)
        self.visitor.seated.connect(self._create_table)
        self.start = StartScreen(self._context_of("start"), self.visitor, self.open_game, friends)
        context.storage.changed.connect(
            lambda: self.start.redraw() if self._section_name == "start" else None
        )
        self.learn = LearnScreen(self._context_of("learn"), (), lambda preset: self.open_game(Game(preset)))
        self.table: TableScreen | None = None
        self.statistics = self._new_statistics(Address())
        self._rules = RulesScreen(self._context_of("rules"), Rules())

    def _context_of(self, name: _SectionName) -> Context:
        """Returns a context whose states reach the page only while that section is open."""

        def show(section: Section) -> None:
            if self._section_name == name:
                self._show(section)

        return replace(self._context, show=show, opens_lessons=True, has_header=True)

    def _new_statistics(self, address: Address) -> StatisticsScreen | StoredStatisticsScreen:
        context, experiment = self._context_of("statistics"), address.experiment()
        if self._stored_statistics:
            return StoredStatisticsScreen(context, experiment, self._stored_statistics)
        return StatisticsScreen(context, experiment, is_shared=True)

    def _create_table(self) -> None:
        session = self.visitor.session
        assert session
        self.table = table_screen(session, Owner(), self._context_of("table"), self.visitor.begin)
        self.table.parts.append(SiteControls(session, self.visitor.record, lambda: self._open("start")))
        self.table.redraw()

    @property
    def _section(self) -> Screen | None:
        sections: dict[_SectionName | None, Screen | None] = {
            "start": self.start,
            "table": self.table,
            "learn": self.learn,
            "statistics": self.statistics,
            "rules": self._rules,
        }
        return sections.get(self._section_name)

    @property
    def is_at_play(self) -> bool:
        return self._section_name in ("start", "table")

    def close(self) -> None:
        self._section_name = None

    def routes(self) -> Iterator[Route]:
        yield on(Hello, self.handle_hello)
        yield language_route(self._context)
        if section := self._section:
            yield on(GoToPage, lambda request: self._go(request.value))
            yield on(FollowAddress, lambda request: self.follow(read_address(request.query)))
            yield on(
                OpenLesson, lambda request: self.open_lesson(find_lesson(request.value, self.learn.courses))
            )
            yield from section.routes()

    def handle_hello(self, hello: Hello, then: Callable[[], None] = lambda: None) -> Answer | None:
        """Opens the section and the game that the address and the storage ask for, and then calls ``then``."""
        if self._section_name:
            self.redraw()
            return None
        address = read_address(hello.query)
        apply_settings(self._context, hello.languages, address.lang, address.pace)

        def arrive(games: Sequence[Game | RecordError]) -> Answer | None:
            answer = self._arrive(address, games)
            then()
            return answer

        return self._context.wait_for(self.visitor.games_to_read(address), arrive)

    def _arrive(self, address: Address, games: Sequence[Game | RecordError]) -> Answer | None:
        self.learn.set_own_lessons(self._own_lessons())
        lesson = self._lesson_at(address)
        if address.page == "statistics":
            self.statistics = self._new_statistics(address)
        is_for_play = not lesson and address.page in (None, "play")
        self._section_name = "table" if is_for_play else None
        has_resumed = self.visitor.arrive(address, games)
        self.start.fill(address)
        if not self.table and (is_for_play or address.problems):
            self._open("start")
        elif not is_for_play:
            self.follow(address)
        if has_resumed and is_for_play:
            return Answer(msg("You are back in your game of this deal. “Same deal again” starts it over."))
        return None

    def _lesson_at(self, address: Address) -> Lesson | None:
        name = address.lesson
        return address.attempt("lesson", lambda: find_lesson(name, self.learn.courses)) if name else None

    def follow(self, address: Address) -> None:
        """Opens the section that the address names. It never deals a game."""
        if lesson := self._lesson_at(address):
            self.open_lesson(lesson)
        elif address.page == "learn":
            self.open_lesson(None)
        else:
            self._go(address.page or "play")

    def open_lesson(self, lesson: Lesson | None) -> None:
        if not (lesson and self.learn.step and self.learn.step.lesson is lesson):
            self.learn.select_lesson(lesson)
        self._open("learn")

    def _go(self, page: Page) -> None:
        if page == "learn" and self._section_name == "learn":
            self.learn.select_lesson(None)
        if page == "rules" and self._section_name != "rules":
            self._rules = RulesScreen(self._context_of("rules"), self._current_rules())
        self._open(("table" if self.table else "start") if page == "play" else page)

    def _current_rules(self) -> Rules:
        """Returns the rules of the open lesson, the statistics, the form or the table."""
        if self._section_name == "learn" and self.learn.step:
            return self.learn.step.rules
        if self._section_name == "statistics":
            return self.statistics.experiment.rules
        return (
            self.table.session.game.rules
            if self.table and self._section_name != "start"
            else self.start.new_game.rules.rules
        )

    def _open(self, name: _SectionName) -> None:
        self._section_name = name
        self.redraw()

    def open_game(self, game: Game | None, players: Sequence[Player] | None = None) -> None:
        self._section_name = "table"
        if game:
            self.visitor.begin(game, players)
        else:
            self.redraw()

    def continue_deal(self, dealt: Game) -> None:
        """Opens the visitor's stored game of this deal, or else the given new one."""

        def open_game(games: Sequence[Game | RecordError]) -> None:
            self.open_game(games[0] if isinstance(games[0], Game) else dealt)

        self._context.wait_for(
            reading_job([self.visitor.latest_of(dealt)], self._context.max_moves), open_game
        )

    def redraw(self) -> None:
        if section := self._section:
            section.redraw()
        else:
            self._show(None)

    def _show(self, section: Section | None) -> None:
        page = (
            "play" if self._section_name == "start" or self._section_name == "table" else self._section_name
        )
        state = site_state(self._context, section, self._labels)
        if page == "play":
            state["restore"] = [
                GoToPage(page),
                *[OpenStartPage()] * (self._section_name == "start" and bool(self.table)),
            ]
        state["pages"], state["page"] = PAGES, page
        state["address"] = dict.fromkeys(_WRITTEN) | self._parameters(page) if page else {}
        self._context.show(state)

    def _parameters(self, page: Page) -> dict[str, str]:
        if page == "statistics":
            return {"page": page} | statistics_parameters(self.statistics.experiment)
        if page == "learn" and self.learn.step:
            return self.visitor.parameters | {"lesson": self.learn.step.lesson.name}
        return self.visitor.parameters | ({} if page == "play" else {"page": page})
