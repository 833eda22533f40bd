"""The site: its header, its address, and switching between the front page, the table and the other sections."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from hatred_nb.engine.game import Game, tags
from hatred_nb.engine.rules import Rules
from hatred_nb.engine.scoring import ScoreSheet
from hatred_nb.i18n import Phrase, msg
from hatred_nb.lessons.courses import find_lesson
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.screens.context import Context
from hatred_nb.screens.learn.screen import LearnScreen
from hatred_nb.screens.learn.state import OpenLesson
from hatred_nb.screens.protocol import Answer, Route, Screen, Text, on
from hatred_nb.screens.rules import RulesScreen
from hatred_nb.screens.site.address import (
    GAME_PARAMETERS,
    STATISTICS_PARAMETERS,
    TODAY,
    Address,
    Page,
    deal_link,
    read_address,
    statistics_parameters,
)
from hatred_nb.screens.site.controls import SiteControls
from hatred_nb.screens.site.custom_game import NO_FRIENDS, CustomGameScreen, Friends, OpenForm
from hatred_nb.screens.site.daily_deal import daily_game
from hatred_nb.screens.site.games import DeleteGame, GamesScreen, OpenGame, ReviewGame
from hatred_nb.screens.site.start import Link, PlayToday, StartScreen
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
from hatred_nb.screens.site.stored_games import StoredGame, deal_digest
from hatred_nb.screens.site.visitor import Visitor
from hatred_nb.screens.statistics import StatisticsScreen, StoredStatistics, StoredStatisticsScreen
from hatred_nb.screens.table.controls import game_file, opening_routes, table_screen
from hatred_nb.screens.table.screen import REPLAY_PARAMETERS, TableScreen
from hatred_nb.screens.table.state import NextRound
from hatred_nb.screens.table.viewers import Owner
from hatred_nb.session import Player

_SectionName = Literal["start", "custom", "table", "games", "learn", "statistics", "rules"]

PAGES: list[tuple[Page, Text]] = [
    ("play", msg("Play")),
    ("learn", msg("Learn")),
    ("games", msg("My games")),
    ("statistics", msg("Statistics")),
    ("rules", msg("Rules")),
]
SITE_PARAMETERS = ("page", "lesson", *GAME_PARAMETERS, *STATISTICS_PARAMETERS, "game", *REPLAY_PARAMETERS)
_NO_SUCH_GAME = Answer(
    dialog={
        "title": msg("That game is not here"),
        "text": msg("A game is kept in the browser where it was played, until it is deleted there."),
    }
)


class SiteScreen:
    """The site's screen. It shows only its header until the page has sent ``Hello``.

    The address names all that is open, so a link, a reload, Back and Forward all go through ``follow``. With
    ``stored_statistics``, the Statistics section shows stored results.
    """

    def __init__(
        self,
        context: Context,
        own_lessons: Callable[[], Sequence[Lesson]] = tuple,
        friends: Friends = NO_FRIENDS,
        stored_statistics: StoredStatistics | None = None,
        labels: SiteLabels = LABELS,
        is_pupil: bool = False,
        links: Sequence[Link] = (),
    ) -> None:
        context = replace(context, is_pupil=is_pupil)
        self._labels = STATIC_LABELS if stored_statistics else labels
        self._context, self._own_lessons, self._stored_statistics = context, own_lessons, stored_statistics
        self._section_name: _SectionName | None = None
        self._deal_links: dict[
            str, dict[str, str]
        ] = {}  # the parameters of the links followed, by ``deal_digest``
        self.visitor = Visitor(context)
        self.visitor.seated.connect(self._create_table)
        tables = None if friends.base is None or context.is_pupil else f"{friends.base}tables"
        self._custom = CustomGameScreen(self._context_of("custom"), friends, self._play)
        self._start = StartScreen(
            self._context_of("start"), self.visitor, self._custom, self._play, tables, links
        )
        self._games = GamesScreen(self._context_of("games"), self.visitor, tables)
        self.learn = LearnScreen(self._context_of("learn"), (), lambda preset: self._play(Game(preset)))
        self.table: TableScreen | None = None
        self.statistics = self._new_statistics(Address())
        self._rules = RulesScreen(self._context_of("rules"), Rules())
        context.storage.changed.connect(self._follow_storage)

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
        self.table = table_screen(
            session, Owner(), self._context_of("table"), self.visitor.begin, link=deal_link
        )
        self.table.parts.append(SiteControls(session, self.visitor))
        self.table.redraw()

    @property
    def _section(self) -> Screen | None:
        sections: dict[_SectionName | None, Screen | None] = {
            "start": self._start,
            "custom": self._custom,
            "table": self.table,
            "games": self._games,
            "learn": self.learn,
            "statistics": self.statistics,
            "rules": self._rules,
        }
        return sections.get(self._section_name)

    def close(self) -> None:
        self._section_name = None

    def routes(self) -> Iterator[Route]:
        yield on(Hello, self.handle_hello)
        yield language_route(self._context)
        if not (section := self._section):
            return
        games = self.visitor.games
        yield on(GoToPage, lambda request: self._go(read_address(f"page={request.value}").page or "play"))
        yield on(FollowAddress, lambda request: self.follow(read_address(request.query)))
        yield on(
            OpenLesson, lambda request: self._open_lesson(find_lesson(request.value, self.learn.courses))
        )
        yield on(OpenForm, self._open_form)
        yield on(PlayToday, lambda _: self._play_daily_deal(Address(day=TODAY)))
        yield on(OpenGame, lambda request: self._open_stored(games.get(request.name), Address()))
        yield on(ReviewGame, lambda request: self._open_stored(games.get(request.name), Address("review")))
        if section is self._games:
            yield on(DeleteGame, self._delete)
        if self._section_name != "table":  # which opens them by itself
            yield from opening_routes(self._context, self._play)
        session = self.visitor.session
        if session and session.has_next_round and (later := games.get(self.visitor.next_round_name)):
            yield on(NextRound, lambda _: self._open_stored(later, Address()))
        yield from section.routes()

    def handle_hello(self, hello: Hello) -> Answer | None:
        """Opens what the address names."""
        if self._section_name:
            self.redraw()
            return None
        address = read_address(hello.query)
        apply_settings(self._context, hello.languages, address.lang, address.pace)
        self.visitor.daily.set_clock(hello.clock)
        self.learn.set_own_lessons(self._own_lessons())
        if address.page == "statistics":
            self.statistics = self._new_statistics(address)
        return self.follow(address)

    def follow(self, address: Address) -> Answer | None:
        """Opens what the address names."""
        name, games = address.lesson, self.visitor.games
        lesson = address.attempt("lesson", lambda: find_lesson(name, self.learn.courses)) if name else None
        is_at_table = not (lesson or address.problems) and address.page in (None, "play", "review", "replay")
        if dealt := address.dealt() if is_at_table else None:
            tags(dealt).seats = address.players()
            self._deal_links[deal_digest(dealt)] = address.game_parameters
        if is_at_table and (stored := games.get(address.game)):
            return self._open_stored(stored, address)
        if is_at_table and address.day:
            return self._play_daily_deal(address)
        if dealt:
            return self._play_link(dealt, address)
        if address.page == "statistics":  # the rules in such a link are the experiment's, not a game's
            self._custom.fill(Address(problems=address.problems) if address.problems else None)
        else:
            self._custom.fill(address if address.problems or address.game_parameters else None)
        if address.problems:
            self._open("custom")
        elif lesson or address.page == "learn":
            self._open_lesson(lesson)
        else:
            self._go(address.page or "play")
        return _NO_SUCH_GAME if is_at_table and address.game else None

    def _play_link(self, dealt: Game, address: Address) -> Answer | None:
        """Opens the visitor's unfinished game of the link's deal, or else deals it."""
        if stored := self.visitor.games.find(deal=deal_digest(dealt), over=False):
            words = msg("You are back in your game of this deal. “Same deal again” starts it over.")
            return self._open_stored(stored, address, Answer(words) if stored.summary.turn > 1 else None)
        self._play(dealt, sheet=ScoreSheet(address.match) if address.match else None)
        return None

    def _play_daily_deal(self, address: Address) -> Answer | None:
        """Opens a day's deal. Only today's counts for the streak."""
        today = self.visitor.daily.today
        day = today if address.day in (TODAY, None) else address.day
        if stored := self.visitor.games.find(day=day):
            return self._open_stored(stored, address)
        self._section_name = "table"
        self.visitor.begin(daily_game(day), day=today if day == today else None)
        return None

    def _play(
        self, game: Game, players: Sequence[Player] | None = None, sheet: ScoreSheet | None = None
    ) -> None:
        self._section_name = "table"
        self.visitor.begin(game, players, sheet=sheet)

    def _open_stored(
        self,
        stored: StoredGame | None,
        address: Address,
        answer: Answer | None = None,
    ) -> Answer | None:
        """Opens a game at the table, or in the review or the replay that the address names."""
        if stored is None:
            return _NO_SUCH_GAME

        def show(put_on_table: Callable[[], None]) -> Answer | None:
            # The table is not shown on the way to a review, or Back would lead to it.
            self._section_name = None if address.page in ("review", "replay") else "table"
            put_on_table()
            assert self.table
            self._section_name = "table"
            self.table.follow(address.page, address.seat, address.move, address.retry)
            return answer

        def download(problem: Phrase) -> Answer:
            self._open("games")
            words = msg("This game cannot be opened, so it is downloaded instead. {cause}", cause=problem)
            return Answer(words, download=game_file(stored.text or ""))

        return self.visitor.open(stored, show, download)

    def _delete(self, request: DeleteGame) -> None:
        self.visitor.games.delete(request.name)
        self._follow_storage()

    def _follow_storage(self) -> None:
        """Shows what has been stored or deleted, perhaps in another tab."""
        stored, is_at_table = self.visitor.games.get(self.visitor.name), self._section_name == "table"
        if self.table and self.visitor.is_outdated:
            if stored and is_at_table:
                self._open_stored(stored, Address())
                return
            self.table.close()
            self.visitor.leave()
            self.table, self._section_name = None, "start" if is_at_table else self._section_name
        if self._section_name in ("start", "games"):
            self.redraw()

    def _open_lesson(self, lesson: Lesson | None) -> None:
        if not (lesson and self.learn.step and self.learn.step.lesson is lesson):
            self.learn.select_lesson(lesson)
        self._open("learn")

    def _open_form(self, request: OpenForm) -> None:
        self._custom.prepare_for(request)
        self._open("custom")

    def _go(self, page: Page) -> None:
        if page == "learn" and self._section_name == "learn":
            self.learn.select_lesson(None)
        if page == "rules" and self._section_name != "rules":
            self._rules = RulesScreen(self._context_of("rules"), self._current_rules())
        self._open("start" if page == "play" or page == "review" or page == "replay" else page)

    def _current_rules(self) -> Rules:
        """Returns the rules of the open lesson, the statistics, the form or the table."""
        if self._section_name == "learn" and self.learn.step:
            return self.learn.step.rules
        if self._section_name == "statistics":
            return self.statistics.experiment.rules
        if self._section_name == "custom":
            return self._custom.form.rules.rules
        if self.table and self._section_name != "start":
            return self.table.session.game.rules
        return self._custom.usual_rules

    def _open(self, name: _SectionName) -> None:
        self._section_name = name
        self.redraw()

    def redraw(self) -> None:
        if section := self._section:
            section.redraw()
        else:
            self._show(None)

    def _show(self, section: Section | None) -> None:
        name = self._section_name
        state = site_state(self._context, section, self._labels)
        state["pages"] = PAGES
        state["page"] = "play" if name == "start" or name == "custom" or name == "table" else name
        state["address"] = dict.fromkeys(SITE_PARAMETERS) | self._parameters(name) if name else {}
        if state["address"].get("deal") == TODAY:  # after midnight, that address names another game
            state["restore"] = [OpenGame(self.visitor.name)]
        self._context.show(state)

    def _parameters(self, name: _SectionName) -> dict[str, str]:
        visitor = self.visitor
        if name == "table" and self.table:
            if visitor.day == visitor.daily.today:
                return {"deal": TODAY} | self.table.parameters
            link = self._deal_links.get(deal_digest(self.table.session.game), {})
            return link | {"game": visitor.name} | self.table.parameters
        if name == "start":
            return self._custom.parameters
        if name == "custom":
            return {"page": name} | self._custom.parameters
        if name == "statistics":
            return {"page": name} | statistics_parameters(self.statistics.experiment)
        if name == "learn" and self.learn.step:
            return {"lesson": self.learn.step.lesson.name}
        return {"page": name}
