"""The page as a whole: the form, then the table."""

import ipywidgets
import traitlets

from hatred_nb.app.address import read_address
from hatred_nb.app.header import Header
from hatred_nb.engine.game import Game
from hatred_nb.i18n import msg
from hatred_nb.session import Player
from hatred_nb.widgets.component import Json
from hatred_nb.widgets.new_game import NewGameForm
from hatred_nb.widgets.table import Table


class App(ipywidgets.VBox):
    def __init__(self) -> None:
        super().__init__()
        self.add_class("hn-page")
        self.header = Header({"hello": self._on_hello, "form": self._show_form, "table": self._show_table})
        self.form = NewGameForm(self._start)
        self.table: Table | None = None
        self._pace = 1.0
        self._greeted = False
        traitlets.dlink((self.header, "lang"), (self.form, "lang"))
        self.children = [self.header]

    def _on_hello(self, request: Json) -> None:
        if self._greeted:
            return
        self._greeted = True
        address = read_address(str(request.get("query", "")))
        self.header.lang = address.lang or self.header.lang
        self._pace = self._pace if address.pace is None else address.pace
        self.form.fill(address.rules, address.opponent, address.deal, address.problems)
        if address.deal is None or address.problems:
            self._show_form()
        else:
            self.form.submit()

    def _start(self, game: Game, players: list[Player]) -> None:
        if self.table is None:
            self.table = Table(game, seats=players, pace=self._pace, lang=self.header.lang)
            traitlets.link((self.header, "lang"), (self.table, "lang"))
        else:
            self.table._begin(game, players)
        self._show_table()

    def _show_form(self, _: object = None) -> None:
        self.header.show_links(*([("table", msg("Back to the game"))] if self.table else []))
        self.children = [self.header, self.form]

    def _show_table(self, _: object = None) -> None:
        if self.table:
            self.header.show_links(("form", msg("Change the rules")))
            self.children = [self.header, self.table]
