"""Controls for a simulation, and plots that follow them."""

from collections.abc import Callable
from typing import Any

import ipywidgets
import traitlets

from hatred_nb.bots.registry import BOT_TITLES
from hatred_nb.engine.rules import Rules
from hatred_nb.fast import POLICIES
from hatred_nb.i18n import Phrase, msg
from hatred_nb.i18n.numerals import Numeral, games_count
from hatred_nb.progress import COMPILING, Progress
from hatred_nb.stats.plan import checked_seed, make_plan, work_of
from hatred_nb.stats.plot.overview import pictures
from hatred_nb.stats.results import Results
from hatred_nb.stats.running import prepare
from hatred_nb.stats.simulation import simulate
from hatred_nb.widgets import assets
from hatred_nb.widgets.component import close_widget
from hatred_nb.widgets.form import Form, fields
from hatred_nb.widgets.rules_form import RulesForm
from hatred_nb.widgets.still import with_still


class Explore(Form):
    """Choose the rules, the bots and the number of games, and see what comes of them.

    ``results`` holds the games that are plotted.
    """

    _GAMES: tuple[int, ...] = (100, 1_000, 10_000, 100_000)
    _MOST_WORK: int | None = None  # games times the work of each

    def __init__(self, rules: Rules | str = "hatred", *, seed: int = 1, lang: str | None = None) -> None:
        self._seed = checked_seed(seed)
        self._rules = RulesForm(rules, lang=lang)
        super().__init__(lang)
        self._results: Results | None = None
        self._pictures: list[str] = []
        traitlets.dlink((self, "lang"), (self._rules, "lang"))
        bots = [(msg(BOT_TITLES[name]), name) for name in POLICIES]
        self._first = self._dropdown(msg("Bot"), bots, self._play)
        self._others = self._dropdown(msg("Its opponents"), bots, self._play)
        self._games = self._dropdown(msg("Games"), [(Numeral(n), n) for n in self._GAMES], self._play)
        self._quietly(lambda: self._games.set_trait("value", 10_000))
        self._again = self._labelled(ipywidgets.Button(), msg("New deals"), self._deal_again)
        self._toggle = self._labelled(ipywidgets.ToggleButton(), msg("More options"), self._on_toggle)
        self._rules._options.layout.display = "none"
        self._status, self._plots = ipywidgets.HTML(), ipywidgets.HTML()
        self._status.add_class("hn-news")
        self._style.value += f"<style>{assets.styles('explore.css')}</style>"
        controls = fields(
            self._rules._preset, self._first, self._others, self._games, self._again, self._toggle
        )
        controls.add_class("hn-controls")
        self.children = [
            self._style,
            controls,
            self._rules._options,
            self._rules._problem,
            self._problem,
            self._status,
            self._plots,
        ]
        self.add_class("hn-explore")
        self._rules.observe(self._guarded(self._play), "value")
        self._begin()

    @property
    def results(self) -> Results | None:
        return self._results

    def _begin(self) -> None:
        # The widget is not on the page yet, so the notice goes to the cell.
        with Progress(0) as notice:
            self._prepare(notice.compiling)
        self._play()

    def _bots(self) -> list[str]:
        return [self._first.value] + [self._others.value] * (self._rules.value.players - 1)

    def _prepare(self, on_compile: Callable[[], None]) -> None:
        prepare(make_plan(self._rules.value, self._bots(), self._seed, None, rotate=False), on_compile)

    def _on_toggle(self, change: Any) -> None:
        self._rules._options.layout.display = None if change.new else "none"

    def _deal_again(self, _: object) -> None:
        self._seed = checked_seed(None)
        self._play()

    def _tell(self, news: Phrase | str) -> None:
        self._worded(
            self._status,
            lambda: self._status.set_trait("value", f'<p role="status">{self._escaped(news)}</p>'),
        )

    def _play(self, _: object = None) -> None:
        rules, asked = self._rules.value, self._games.value
        games = asked
        if self._MOST_WORK:
            games = min(asked, self._MOST_WORK // work_of(rules) // 100 * 100)
        self._tell(msg("Playing…"))
        self._plots.add_class("hn-stale")
        self._prepare(lambda: self._tell(COMPILING))
        results = self._results = simulate(rules, self._bots(), games=games, seed=self._seed, progress=False)
        self._worded(self._plots, lambda: self._draw(results))
        self._plots.remove_class("hn-stale")
        if games < asked:
            self._tell(
                msg(
                    "{games}: this server is shared, and plays no more with these rules.",
                    games=games_count(games),
                )
            )
        else:
            self._tell(msg("{games}, seed {seed}", games=games_count(len(results)), seed=self._seed))

    def _draw(self, results: Results) -> None:
        self._pictures = pictures(results, self.lang)
        self._plots.value = f'<div class="hn-plots">{"".join(self._pictures)}</div>'

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Pages with no kernel show a picture in place of the widget."""
        return with_still(
            super()._repr_mimebundle_(**kwargs), self._pictures[0] if self._pictures else "", self.lang
        )

    def close(self) -> None:
        """Also closes the controls, which ipywidgets would leave open."""
        if self.comm is not None:
            parts, self.children = [*self.children, self._rules], []
            for part in parts:
                close_widget(part)
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return "<Explore>"


class SharedExplore(Explore):
    """For a server with many visitors: each change costs a fraction of a second at most.

    It plays nothing until ``start``, so that it can be on the page while the simulator loads.
    """

    _GAMES = (100, 1_000, 10_000, 50_000)
    _MOST_WORK = 50_000 * 104 * 2

    def _begin(self) -> None:
        self.children = [self._text(self._introduction), *self.children]
        self._tell(msg("Playing…"))

    def _introduction(self) -> str:
        words = msg(
            "Bots play thousands of games at once. Does starting matter? What do jokers change? They are under "
            "“More options”. A difference that is smaller than its 95% interval may be only luck."
        )
        return f"<h2>{self._escaped(msg('Statistics'))}</h2><p>{self._escaped(words)}</p>"

    def start(self) -> None:
        if self._results is None:
            self._guarded(self._play)(None)
