"""Controls for a simulation, and plots that follow them."""

import secrets
from collections.abc import Iterator
from typing import Any, Literal, TypedDict

from hatred_nb.bots.registry import BOT_TITLES
from hatred_nb.fast import POLICIES
from hatred_nb.i18n import msg
from hatred_nb.i18n.numerals import Numeral, games_count
from hatred_nb.jobs import Task
from hatred_nb.screens.context import Context
from hatred_nb.screens.elements import Value
from hatred_nb.screens.forms.fields import Field, Form, choice, field_route, form_of
from hatred_nb.screens.forms.rules import RulesChoice
from hatred_nb.screens.protocol import Request, Text
from hatred_nb.screens.routes import Route, on
from hatred_nb.screens.statistics.experiment import Experiment, Overview, csv_job, overview_job

GAMES, SHARED_GAMES = (100, 1_000, 10_000, 100_000), (100, 1_000, 10_000, 50_000)
BY_CARD = -1


class NewDeals(Request, do="new-deals"): ...


class SaveResults(Request, do="csv"): ...


class StatisticsState(TypedDict):
    kind: Literal["statistics"]
    title: Text
    introduction: Text
    link: tuple[str, Text] | None  # an address, and its words
    form: Form
    news: Text | None
    answer: Text | None
    pictures: list[str]
    stale: bool  # the pictures are of the last choice, while the games for this one are played
    restore: list[Request]  # the address holds the rest


def starter_field(starter: int | None) -> Field:
    options = [(BY_CARD, msg("The highest top card")), (0, msg("Always the first bot"))]
    if starter:
        options.append((starter, msg("Player {number}", number=starter + 1)))
    return choice("starter", msg("Who starts"), BY_CARD if starter is None else starter, options)


class StatisticsScreen:
    """On a server that ``is_shared``, each change costs a fraction of a second at most."""

    def __init__(self, context: Context, experiment: Experiment, *, is_shared: bool) -> None:
        self._context, self._is_shared = context, is_shared
        self.experiment, self._rules = experiment, RulesChoice(experiment.rules)
        self.overview: Overview | None = None
        self._task: Task[Overview] | None = None

    @property
    def is_compiling(self) -> bool:
        return bool(self._task and self._task.is_running and self._task.is_compiling)

    def routes(self) -> Iterator[Route]:
        yield field_route(self.form, self._change)
        if not self._rules.problem:
            yield on(NewDeals, lambda _: self._change("seed", secrets.randbelow(10**9)))
            yield on(SaveResults, self._save)

    def _change(self, name: str, value: Value) -> None:
        change: dict[str, Any] = {name: None if (name, value) == ("starter", BY_CARD) else value}
        if self._rules.has(name):
            self._rules.change(name, value)
            change = {"rules": self._rules.rules}
        self.experiment = self.experiment._replace(**change)
        if (self.experiment.starter or 0) >= self.experiment.rules.players:
            self.experiment = self.experiment._replace(starter=0)
        self.redraw()

    def _save(self, _: SaveResults) -> None:
        def offer(text: str) -> None:
            self._context.offer({"name": "games.csv", "type": "text/csv", "text": text})

        self._context.runner.start(
            Task(csv_job(self.experiment, self._is_shared, self._context.settings.lang), offer, self._show)
        )

    def redraw(self) -> None:
        job = overview_job(self.experiment, self._is_shared, self._context.settings.lang)
        if self._rules.problem or (self._task and self._task.job.key == job.key and not self._task.problem):
            return self._show()
        if self._task:
            self._task.cancel()
        self._task = Task(job, self._hear, self._show)
        self._show()
        return self._context.runner.start(self._task)

    def _hear(self, overview: Overview) -> None:
        self.overview = overview
        self._show()

    def form(self) -> Form:
        experiment, rules = self.experiment, self._rules
        bots = [(name, msg(BOT_TITLES[name])) for name in POLICIES]
        counts = sorted({experiment.games, *(SHARED_GAMES if self._is_shared else GAMES)})
        controls = [
            rules.preset_field(),
            starter_field(experiment.starter),
            choice("first", msg("Bot"), experiment.first, bots),
            choice("others", msg("Its opponents"), experiment.others, bots),
            choice("games", msg("Games"), experiment.games, [(count, Numeral(count)) for count in counts]),
        ]
        controls[0]["wide"] = controls[1]["wide"] = True
        form = form_of([controls], [rules.option_fields()], rules.note(), rules.problem)
        form["buttons"] = [
            {"request": NewDeals(), "label": msg("New deals"), "disabled": bool(rules.problem)}
        ]
        if self._is_shared:  # in a notebook the results are at hand
            form["buttons"].append(
                {"request": SaveResults(), "label": msg("Download CSV"), "disabled": bool(rules.problem)}
            )
        return form

    def _news(self) -> Text | None:
        if self._rules.problem or not self._task:
            return None
        if self.is_compiling:
            return msg("Compiling the simulator. It takes some seconds, and is kept for next time.")
        if self._task.is_running or self._task.problem or not self.overview:
            return self._task.problem or msg("Playing…")
        games = games_count(self.overview.games)
        if self.overview.games < self.experiment.games:
            return msg("{games}: this server is shared, and plays no more with these rules.", games=games)
        return msg("{games}, seed {seed}", games=games, seed=self.experiment.seed)

    def _show(self) -> None:
        overview = None if self._rules.problem or (self._task and self._task.problem) else self.overview
        introduction = msg(
            "Bots play thousands of games at once. Does starting matter? What do jokers change? They are under "
            "“More options”. A 95% interval misses the true figure in about one run of twenty."
        )
        self._context.show(
            StatisticsState(
                kind="statistics",
                title=msg("Statistics"),
                introduction=introduction,
                link=None,
                form=self.form(),
                news=self._news(),
                answer=overview.answer if overview else None,
                pictures=overview.pictures if overview else [],
                stale=bool(self._task and self._task.is_running),
                restore=[*self._rules.changes()] if self._rules.problem else [],
            )
        )
