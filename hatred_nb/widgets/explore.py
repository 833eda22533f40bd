"""``hn.Explore``."""

from __future__ import annotations

from typing import Any

import ipywidgets

from hatred_nb.engine.rules import Rules, as_rules
from hatred_nb.i18n import say
from hatred_nb.progress_bar import Progress
from hatred_nb.screens.context import Context, Settings
from hatred_nb.screens.forms import fields_of
from hatred_nb.screens.protocol import dispatch
from hatred_nb.screens.statistics import Experiment, StatisticsScreen, StatisticsState
from hatred_nb.stats.plan import checked_seed, make_plan
from hatred_nb.stats.results import Results
from hatred_nb.stats.runner import prepare
from hatred_nb.widgets.forms import StockForm, close_all, show_text
from hatred_nb.widgets.host import Language, with_still


class Explore(ipywidgets.VBox):
    """Choose the rules, the bots and the number of games, and see what comes of them.

    ``results`` holds the games that are plotted.

    >>> explorer = hn.Explore("quick", seed=1)  # show it on the last line of a cell
    >>> explorer.results.rules.pile_size
    10
    """

    lang = Language()

    def __init__(self, rules: Rules | str = "hatred", *, seed: int = 1, lang: str | None = None) -> None:
        experiment, settings = Experiment(as_rules(rules), seed=checked_seed(seed)), Settings(lang)
        with Progress(0) as notice:  # the widget is not on the page yet, so the notice goes to the cell
            prepare(
                make_plan(experiment.rules, experiment.first, seed, experiment.starter, rotate=False),
                notice.compiling,
            )
        super().__init__(lang=settings.lang)
        self._screen = screen = StatisticsScreen(
            Context(self._draw, settings=settings), experiment, is_shared=False
        )
        self._stock = stock = StockForm(screen.form(), lambda sent: dispatch(sent, screen.routes()))
        self._toggle, self._answer, self._plots = (
            ipywidgets.ToggleButton(),
            ipywidgets.HTML(),
            ipywidgets.HTML(),
        )
        self._news = ipywidgets.HTML().add_class("hn-news")
        more = ipywidgets.VBox([*stock.more, stock.note], layout={"display": "none"})
        self._toggle.observe(
            lambda change: more.layout.set_trait("display", None if change.new else "none"), "value"
        )
        stock.controls["preset"].observe(self._unfold_own_rules, "value")
        buttons = ipywidgets.Box([*stock.buttons, self._toggle]).add_class("hn-actions")
        self.children = [
            stock.style,
            *stock.groups,
            buttons,
            more,
            stock.problem,
            self._news,
            self._answer,
            self._plots,
        ]
        self.add_class("hn-form").add_class("hn-explore")
        settings.changed.connect(screen.redraw)
        self.observe(lambda change: settings.change(lang=change.new), "lang")
        screen.redraw()

    @property
    def results(self) -> Results | None:
        return self._screen.overview.results if self._screen.overview else None

    def _unfold_own_rules(self, _: object) -> None:
        if any(field.get("unfolds") for field in fields_of(self._screen.form())):
            self._toggle.value = True

    def _draw(self, state: StatisticsState) -> None:
        self._stock.draw(state["form"], self.lang)
        self._toggle.description = say(state["form"]["moreLabel"], self.lang)
        show_text(self._news, state["news"], self.lang, "status")
        show_text(self._answer, state["answer"], self.lang)
        self._plots.value = f'<div class="hn-plots">{"".join(state["pictures"])}</div>'
        for part in (self._answer, self._plots):
            (part.add_class if state["stale"] else part.remove_class)("hn-stale")

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Adds a picture, which pages with no kernel show in place of the widget."""
        data, overview = super()._repr_mimebundle_(**kwargs), self._screen.overview
        return with_still(data, overview.pictures[0] if overview else "", self.lang)

    def close(self) -> None:
        """Closes the widget and its controls, which ipywidgets would leave open."""
        if self.comm is not None:
            parts, self.children = self.children, []
            for part in parts:
                close_all(part)
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return "<Explore>"
