"""The table as the web page has it: it leads to the form, shares its deal, and is kept by the browser."""

from collections.abc import Callable, Mapping, Sequence

from hatred_nb.app.lobby import record_line
from hatred_nb.app.memory import OUTCOMES, Memory
from hatred_nb.bots import BOTS
from hatred_nb.bots.registry import searches
from hatred_nb.engine.game import Game, tags
from hatred_nb.i18n import msg
from hatred_nb.screens.site.address import deal_link
from hatred_nb.session import HUMAN, Player, Session
from hatred_nb.widgets.component import Action, Json
from hatred_nb.widgets.table import Table

_SETTINGS = {"pace": "pace", "auto": "auto_forced", "tutor": "tutor"}  # by their names in the browser


class SiteTable(Table):
    """``store`` sends the browser something to keep. Nothing is ever drawn from such a message."""

    def __init__(
        self,
        game: Game,
        players: Sequence[Player],
        memory: Memory,
        lang: str,
        store: Callable[[Json], None],
        show_form: Action,
    ) -> None:
        self._memory, self._store, self._show_form = memory, store, show_form
        self._kept = ""
        super().__init__(
            game,
            seats=players,
            pace=memory.pace,
            auto_forced=memory.auto_forced,
            tutor=memory.tutor,
            lang=lang,
        )

    def _sit_at(self, session: Session, cut: bool = True) -> None:
        self._is_counted = session.game.over
        self._kept = ""
        # A bot that searches may take seconds to get ready, so the page first shows the table, then asks for its move.
        session.is_halted = lambda: self._awaits_page
        first = None if session.game.to_move is None else session.seats[session.game.to_move]
        self._awaits_page = first is not None and searches(first)
        super()._sit_at(session, cut)

    def _surroundings(self) -> Json:
        return super()._surroundings() | ({"next": {"do": "begin"}} if self._awaits_page else {})

    def _on_begin(self, _: Json) -> None:
        self._awaits_page = False
        self._session.advance()

    def _publish(self, cut: bool = False) -> None:
        if self.game.over and not self._is_counted:
            self._count_result()
        super()._publish(cut)
        text = self.game.to_text()
        if text != self._kept:
            self._store({"game": {"text": text, "fresh": not self._kept, "listed": self._is_worth_keeping}})
            self._kept = text

    @property
    def _is_worth_keeping(self) -> bool:
        return self._session.can_undo and not self.game.over

    def _rival(self) -> str | None:
        """The built-in bot that the one person at this table is up against."""
        others = {name for name in tags(self.game).seats if name != HUMAN}
        return (
            others.pop() if len(self._session.humans) == len(others) == 1 and others <= BOTS.keys() else None
        )

    def _count_result(self) -> None:
        self._is_counted = True
        if (rival := self._rival()) and not self.game.assisted:
            winner = self.game.winner
            outcome = "drawn" if winner is None else "won" if winner in self._session.humans else "lost"
            self._memory.record.setdefault(rival, dict.fromkeys(OUTCOMES, 0))[outcome] += 1
            self._store({"result": {"bot": rival, "outcome": outcome}})

    def _actions(self) -> Mapping[str, Action]:
        actions = super()._actions()

        def remembered(name: str) -> Action:
            def act(request: Json) -> None:
                actions[name](request)
                self._store({"setting": [name, getattr(self, _SETTINGS[name])]})

            return act

        settings = {name: remembered(name) for name in _SETTINGS}
        return {
            **actions,
            **settings,
            "form": self._show_form,
            "share": self._on_share,
            "begin": self._on_begin,
        }

    def _on_share(self, request: Json) -> Json:
        if self.game.deal is None:
            return self._on_deal(request)
        text = msg("This link deals the same cards under the same rules.")
        return {
            "dialog": {
                "title": self._say(msg("Share this deal")),
                "text": self._say(text),
                "link": deal_link(self.game),
                "onlyHere": self._say(msg("This address works only on this computer.")),
            }
        }

    def _end_screen(self) -> Json:
        screen = super()._end_screen()
        if (rival := self._rival()) in self._memory.record and rival:
            screen["text"] += " " + self._say(record_line(rival, self._memory.record[rival]))
        screen["buttons"].append(self._button("share", msg("Share this deal")))
        return screen

    def _side(self) -> Json:
        side = super()._side()
        side["main"][-1] = self._button("form", msg("New game"))  # the form offers the way back
        side["rest"].append(self._button("share", msg("Share this deal")))
        side["settings"] = [setting for setting in side["settings"] if setting["do"] != "lang"]
        return side
