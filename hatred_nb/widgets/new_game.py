"""The form on which the web page opens."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets
import traitlets

from hatred_nb.bots.registry import BOT_TITLES
from hatred_nb.engine.deal import LAST_DEAL
from hatred_nb.engine.errors import RulesError
from hatred_nb.engine.game import Game
from hatred_nb.engine.records.rules_text import read_value
from hatred_nb.engine.rules import RANGES, Rules
from hatred_nb.i18n import HatredError, Message, Phrase, msg, one_after_another, quoted
from hatred_nb.session import HUMAN, Player
from hatred_nb.widgets.form import Form, fields
from hatred_nb.widgets.rules_form import RulesForm

_BY_LOT = -1


def read_deal(text: str) -> int | None:
    """A deal number as it was typed; None for no text."""
    value = read_value(text[:100])
    if value == "":
        return None
    if type(value) is not int or not 0 <= value <= LAST_DEAL:
        raise HatredError(msg("“{text}” is not a deal number, which has up to 15 digits.", text=quoted(text)))
    return value


def _player(seat: int) -> Message:
    return msg("Player {number}", number=seat + 1)


def _with_stars(bot: str) -> Phrase:
    return one_after_another([msg(BOT_TITLES[bot]), "★" * (list(BOT_TITLES).index(bot) + 1)])


class NewGameForm(Form):
    def __init__(self, on_start: Callable[[Game, list[Player]], None], lang: str | None = None) -> None:
        super().__init__(lang)
        self._on_start = on_start
        self.rules = RulesForm(lang=self.lang)
        traitlets.dlink((self, "lang"), (self.rules, "lang"))
        players = [(msg("Person"), HUMAN), *((_with_stars(name), name) for name in BOT_TITLES)]
        self.seats = [self._dropdown(_player(seat), players) for seat in range(RANGES["players"][1])]
        self.dealer = self._dropdown(msg("Dealer"), [(msg("By lot"), _BY_LOT)])
        self.deal = self._labelled(ipywidgets.Text(), msg("Deal number"))
        self._worded(
            "placeholder", lambda: self.deal.set_trait("placeholder", self._escaped(msg("at random")))
        )
        self.start = self._labelled(ipywidgets.Button(), msg("Play"), lambda _: self.submit())
        self.start.add_class("hn-primary")

        self._seat_fields = fields()
        self._more = ipywidgets.VBox([self.rules._options, fields(self.dealer, self.deal)])
        self._more.layout.display = "none"
        toggle = self._labelled(ipywidgets.ToggleButton(), msg("More options"), self._on_toggle)
        self.children = [
            self._style,
            self._text(lambda: f"<h2>{self._escaped(msg('New game'))}</h2>"),
            self.rules._preset,
            self._seat_fields,
            toggle,
            self._more,
            self.rules._problem,
            self._problem,
            self.start,
        ]
        self.add_class("hn-sheet")
        self.rules._controls["players"].observe(self._count_seats, "value")
        self._count_seats(None)
        self.fill(Rules(), "greedy", None)

    def _on_toggle(self, change: Any) -> None:
        self._more.layout.display = None if change.new else "none"

    def _count_seats(self, _: object) -> None:
        count = self.rules._controls["players"].value
        self._seat_fields.children = self.seats[:count]
        self._offer(
            self.dealer, [(msg("By lot"), _BY_LOT), *((_player(seat), seat) for seat in range(count))]
        )

    def fill(self, rules: Rules, opponent: str, deal: int | None, problems: Sequence[Phrase] = ()) -> None:
        self.rules.value = rules
        for dropdown in self.seats[1:]:
            dropdown.value = opponent
        self.deal.value = "" if deal is None else str(deal)
        self._complain(one_after_another(problems) if problems else None)

    def submit(self) -> None:
        try:
            rules = self.rules._chosen()
        except RulesError:
            return  # the rules' form is saying why, just above the button
        dealer = None if self.dealer.value == _BY_LOT else self.dealer.value
        game = Game(rules, deal=read_deal(self.deal.value), dealer=dealer)
        self.deal.value = ""  # or the next game would have the same cards, unasked
        self._on_start(game, [dropdown.value for dropdown in self.seats[: rules.players]])
