"""The page as a whole. Each section is made when it is first shown, and kept from then on."""

import secrets
from collections.abc import Callable
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

import ipywidgets
import traitlets

from hatred_nb.app.header import Header
from hatred_nb.app.lobby import Lobby
from hatred_nb.app.memory import MOST_GAMES, Memory, read_memory
from hatred_nb.app.rules_sheet import RulesSheet
from hatred_nb.app.site_learn import SiteLearn
from hatred_nb.app.site_table import SiteTable
from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import HatredError
from hatred_nb.lessons.courses import RULES_COURSES, courses_with, find_lesson
from hatred_nb.lessons.lesson import Lesson
from hatred_nb.lessons.own_lessons import served_lessons
from hatred_nb.screens.site.address import Address, read_address
from hatred_nb.session import Player, saved_players
from hatred_nb.widgets.component import Json
from hatred_nb.widgets.new_game import NewGameForm
from hatred_nb.widgets.table import against

_AT_THE_TABLE = "table"  # names the game at the table among the browser's kept games
_Found = TypeVar("_Found")


class App(ipywidgets.VBox):
    def __init__(self) -> None:
        super().__init__()
        self.add_class("hn-page")
        self._own_lessons = served_lessons()
        self._memory = Memory()
        self._is_greeted = False
        self.table: SiteTable | None = None
        self.header = Header(
            {
                "hello": self._on_hello,
                "go": lambda request: self._go(request.get("value")),
                "return": self._on_return,
                "compute": lambda _: self.statistics.start(),
            }
        )
        self.lobby = self._following_language(
            Lobby({"learn": self._on_invitation, "resume": self._on_resume, "upload": self._on_upload})
        )
        self.lobby.observe(lambda _: self._fill_lobby(), "lang")
        self.form = self._following_language(NewGameForm(self._start))
        self.form.rules.observe(lambda _: self._fill_lobby(), "value")
        self._start_page = ipywidgets.Box([self.lobby, self.form])
        self._start_page.add_class("hn-start")
        self._fill_lobby()
        self.children = [self.header]

    def _following_language(self, widget: Any) -> Any:
        traitlets.dlink((self.header, "lang"), (widget, "lang"))
        return widget

    @cached_property
    def learn(self) -> SiteLearn:
        learn = SiteLearn(
            self._own_lessons, self.header.lang, self._memory.pace, self.header.point_at, self._start_usual
        )
        self._following_language(learn)
        return learn

    @cached_property
    def rules(self) -> Any:
        return self._following_language(RulesSheet(self.header.lang))

    @cached_property
    def statistics(self) -> Any:
        from hatred_nb.widgets.explore import SharedExplore  # numeric libraries are for those who ask

        return self._following_language(SharedExplore(lang=self.header.lang))

    def _on_hello(self, request: Json) -> None:
        if self._is_greeted:
            return
        self._is_greeted = True
        address = read_address(str(request.get("query", "")))
        self._memory = memory = read_memory(request)
        memory.pace = memory.pace if address.pace is None else address.pace
        self.header.lang = address.lang or memory.lang or self.header.lang
        lesson = self._lesson_at(address)
        game = _attempt(
            address,
            "deal",
            lambda deal: Game(address.rules, deal=deal, dealer=address.dealer, starter=address.starter),
        )
        if memory.own_game:
            self._sit_down(memory.own_game, None)
        elif game and not address.problems:
            self._sit_down(game, against(address.opponent, game))
        self.form.fill(
            address.rules, address.opponent, None if self.table else address.deal, address.problems
        )
        if address.problems and not self.table:
            self._show_form()
        elif lesson:
            self._show_lesson(lesson)
        else:
            self._go(address.page or "play")

    def _on_return(self, request: Json) -> None:
        """The browser went back or forward. Only the section follows the address: no game is dealt."""
        address = read_address(str(request.get("query", "")))
        if lesson := self._lesson_at(address):
            self._show_lesson(lesson)
        elif address.page == "learn":
            self.learn._show_map()
            self._show("learn", self.learn)
        else:
            self._go(address.page or "play")

    def _lesson_at(self, address: Address) -> Lesson | None:
        courses = courses_with(self._own_lessons)
        return _attempt(address, "lesson", lambda name: find_lesson(name, courses))

    def _show_lesson(self, lesson: Lesson) -> None:
        if self.learn.open_lesson != lesson.name:
            self.learn._open(lesson)
        self._show("learn", self.learn, lesson.name)

    def _go(self, page: object) -> None:
        if page == "play" and self.table:
            self._show("play", self.table)
        elif page == "play":
            self._show_form()
        elif page == "learn" and self.learn in self.children:
            self.learn._show_map()
        elif page == "learn":
            self._show("learn", self.learn, self.learn.open_lesson)
        elif page == "rules":
            if self.rules not in self.children:
                self.rules.turn_to(self._rules_in_sight())
            self._show("rules", self.rules)
        elif page == "statistics":
            self._show("statistics", self.statistics)

    def _rules_in_sight(self) -> Rules:
        """Those of the open lesson, or else of the form or the table, whichever Play would show."""
        if isinstance(section := self.children[-1], SiteLearn) and section.open_lesson:
            return section.game.rules
        return (
            self.table.game.rules if self.table and section is not self._start_page else self.form.rules.value
        )

    def _show(self, page: str, section: Any, lesson: str | None = None) -> None:
        self.children = [self.header, section]
        self.header.point_at(page, lesson)

    def _show_form(self, _: object = None) -> None:
        self._fill_lobby()
        self._show("play", self._start_page)

    def _fill_lobby(self) -> None:
        playing = {_AT_THE_TABLE: self.table.game} if self.table and not self.table.game.over else {}
        games = dict(islice((playing | self._memory.games).items(), MOST_GAMES))
        self.lobby.show(self._memory, games, self.form.rules.value)

    def _on_invitation(self, _: Json) -> None:
        self._memory.is_new = False
        self.learn._open(RULES_COURSES[self.form.rules.value.style].lessons[0])
        self._go("learn")

    def _on_resume(self, request: Json) -> None:
        if game := self._memory.games.get(str(request.get("value"))):
            self._start(game, None)
        else:
            self._go("play")

    def _on_upload(self, request: Json) -> None:
        self._start(Game.from_text(request["data"]), None)

    def _start_usual(self, preset: str) -> None:
        self._start(Game(preset), None)

    def _start(self, game: Game, players: list[Player] | None) -> None:
        self._sit_down(game, players)
        self.header.forget_deal()
        self._go("play")

    def _sit_down(self, game: Game, players: list[Player] | None) -> None:
        players = players or saved_players(game) or against("greedy", game)
        kept = self._memory.games
        if self.table and self.table._is_worth_keeping:
            kept = {secrets.token_hex(4): self.table.game.copy()} | kept
        # The game at the table takes the place of its kept copy, as it does in the browser.
        self._memory.games = {name: other for name, other in kept.items() if other != game}
        if self.table:
            self.table._begin(game, players)
        else:
            self.table = SiteTable(game, players, self._memory, self.header.lang, self._keep, self._show_form)
            self._following_language(self.table)

    def _keep(self, what: Json) -> None:
        self.header.send({"keep": what})


def _attempt(address: Address, name: str, use: Callable[[Any], _Found]) -> _Found | None:
    """What a parameter leads to, or None if it is absent or turns out to be bad."""
    try:
        return None if getattr(address, name) is None else use(getattr(address, name))
    except HatredError as error:
        address.reject(name, error)
        return None
