"""The Statistics section: choosing a simulation, and showing its plots.

The simulator and the plots load numeric libraries, so they are imported only inside a job.
"""

import secrets
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from hatred_nb.bots import BOT_TITLES
from hatred_nb.engine.rules import PRESETS, Rules, nearest_preset
from hatred_nb.fast import POLICIES
from hatred_nb.i18n import Message, Phrase, msg, one_after_another
from hatred_nb.i18n.numerals import Numeral, games_count
from hatred_nb.jobs import Job, Notice, Steps, Task
from hatred_nb.screens.context import Context
from hatred_nb.screens.forms import (
    PRESET_TITLES,
    Form,
    FormField,
    RulesFields,
    choice,
    field_route,
    form_of,
    rules_in_words,
)
from hatred_nb.screens.protocol import Request, Route, Text, Value, on

if TYPE_CHECKING:
    from hatred_nb.stats.results import Results

# The most work in a shared server's run, as games times their cost; it takes a fraction of a second.
SHARED_WORK = 50_000 * 104 * 2
# The same limit for games under house rules, which the engine plays in a second or two.
HOUSE_RULES_WORK = 200_000


class Experiment(NamedTuple):
    rules: Rules = Rules()
    first: str = "greedy"
    others: str = "greedy"
    games: int = 10_000
    seed: int = 1
    starter: int | None = 0  # None leaves it to the top cards, which mixes their effect with that of starting


class Overview(NamedTuple):
    games: int
    answer: Phrase
    pictures: list[str]  # SVG that we drew, so it is safe to insert
    results: "Results | None"  # None on a shared server, to save memory


def overview_job(experiment: Experiment, is_shared: bool, lang: str) -> Job[Overview]:
    return Job(
        partial(_overview, experiment, is_shared, lang),
        ("overview", experiment, is_shared, lang),
        "long",
    )


def csv_job(experiment: Experiment, is_shared: bool, lang: str) -> Job[str]:
    return Job(partial(_csv, experiment, is_shared, lang), ("csv", experiment, is_shared, lang), "long")


def play(experiment: Experiment, is_shared: bool, on_compile: Notice) -> "Results":
    from hatred_nb.stats.plan import game_cost, make_plan
    from hatred_nb.stats.runner import prepare
    from hatred_nb.stats.simulation import simulate

    rules, first, others, games, seed, starter = experiment
    bots = [first] + [others] * (rules.players - 1)
    if rules.house_rules:
        games = min(games, max(10, HOUSE_RULES_WORK // game_cost(rules) // 10 * 10))
    elif is_shared:
        games = min(games, SHARED_WORK // game_cost(rules) // 100 * 100)
    prepare(make_plan(rules, bots, seed, starter, rotate=False), on_compile)
    return simulate(rules, bots, games=games, seed=seed, starter=starter, progress=False)


def _overview(experiment: Experiment, is_shared: bool, lang: str, on_compile: Notice) -> Steps[Overview]:
    yield 0.0
    from hatred_nb.stats.plot.overview import answer, pictures

    results = play(experiment, is_shared, on_compile)
    return Overview(len(results), answer(results), pictures(results, lang), None if is_shared else results)


def _csv(experiment: Experiment, is_shared: bool, lang: str, on_compile: Notice) -> Steps[str]:
    yield 0.0
    from hatred_nb.stats.csv_files import csv_text

    return csv_text(partial(play(experiment, is_shared, on_compile).to_csv, lang=lang))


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
    stale: bool  # whether the pictures are of the previous choice, while the new games are played
    restore: list[Request]  # only the choices that the address cannot hold


def starter_field(starter: int | None) -> FormField:
    options = [(BY_CARD, msg("The highest top card")), (0, msg("Always the first bot"))]
    if starter:
        options.append((starter, msg("Player {number}", number=starter + 1)))
    return choice("starter", msg("Who starts"), BY_CARD if starter is None else starter, options)


class StatisticsScreen:
    """Runs the chosen simulation. If the server ``is_shared``, each one is limited to a fraction of a second."""

    def __init__(self, context: Context, experiment: Experiment, *, is_shared: bool) -> None:
        self._context, self._is_shared = context, is_shared
        self.experiment, self._rules = experiment, RulesFields(experiment.rules)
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
        self._task = Task(job, self._on_result, self._show)
        self._show()
        return self._context.runner.start(self._task)

    def _on_result(self, overview: Overview) -> None:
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
        form = form_of([controls], rules.folded_groups(), rules.note(), rules.problem)
        form["buttons"] = [
            {"request": NewDeals(), "label": msg("New deals"), "disabled": bool(rules.problem)}
        ]
        if self._is_shared:  # a notebook has ``results`` instead of a download
            form["buttons"].append(
                {"request": SaveResults(), "label": msg("Download CSV"), "disabled": bool(rules.problem)}
            )
        return form

    def _status_text(self) -> Text | None:
        if self._rules.problem or not self._task:
            return None
        if self.is_compiling:
            return msg("Compiling the simulator. It takes some seconds, and is kept for next time.")
        if self._task.is_running or self._task.problem or not self.overview:
            return self._task.problem or msg("Playing…")
        games = games_count(self.overview.games)
        if self.overview.games < self.experiment.games and self.experiment.rules.house_rules:
            return msg(
                "{games}: house rules are slow to play. For more games, use hn.simulate in a notebook.",
                games=games,
            )
        if self.overview.games < self.experiment.games:
            return msg("{games}: this server is shared, and plays no more with these rules.", games=games)
        return msg("{games}, seed {seed}", games=games, seed=self.experiment.seed)

    def _show(self) -> None:
        overview = None if self._rules.problem or (self._task and self._task.problem) else self.overview
        introduction = msg(
            "Bots play thousands of games at once. Does starting matter? What do jokers change? Add some under "
            "“More options”. A 95% interval misses the true figure in about one run of twenty."
        )
        self._context.show(
            StatisticsState(
                kind="statistics",
                title=msg("Statistics"),
                introduction=introduction,
                link=None,
                form=self.form(),
                news=self._status_text(),
                answer=overview.answer if overview else None,
                pictures=overview.pictures if overview else [],
                stale=bool(self._task and self._task.is_running),
                restore=[*self._rules.changes()] if self._rules.problem else [],
            )
        )


EXPERIMENTS = [Experiment(Rules.preset(name), starter=starter) for name in PRESETS for starter in (None, 0)]


class StoredPlots(NamedTuple):
    """An experiment's results, in one language."""

    games: int
    answer: str
    pictures: list[str]


class StoredStatistics(NamedTuple):
    """The static site's results. ``plots`` returns those of one of the EXPERIMENTS in a language.

    ``live_url`` is the address of a site that can simulate.
    """

    plots: Callable[[Experiment, str], StoredPlots]
    live_url: str | None


class StoredStatisticsScreen:
    """Statistics on the static site. For a link to any other experiment it shows the nearest one, and says so."""

    def __init__(self, context: Context, experiment: Experiment, stored_statistics: StoredStatistics) -> None:
        self._context, self._stored_statistics = context, stored_statistics
        self._preset = nearest_preset(experiment.rules)
        self._starter = None if experiment.starter is None else 0
        self._asked = experiment  # the experiment in the link, until a choice is made

    @property
    def experiment(self) -> Experiment:
        return Experiment(Rules.preset(self._preset), starter=self._starter)

    def routes(self) -> Iterator[Route]:
        yield field_route(self._form, self._change)

    def _change(self, name: str, value: Value) -> None:
        if name == "preset":
            self._preset = str(value)
        else:
            self._starter = None if value == BY_CARD else 0
        self._asked = self.experiment
        self.redraw()

    def _form(self) -> Form:
        presets = [(name, msg(PRESET_TITLES[name])) for name in PRESETS]
        fields = [choice("preset", msg("Rules"), self._preset, presets), starter_field(self._starter)]
        for field in fields:
            field["wide"] = True
        return form_of([fields], [], None, self._problem())

    def _problem(self) -> Message | None:
        shown = self.experiment
        if self._asked.rules != shown.rules:
            return msg(
                "This site has no games under the link’s rules ({asked}). The figures below are for other rules: {shown}.",
                asked=rules_in_words(self._asked.rules),
                shown=rules_in_words(shown.rules),
            )
        if self._asked != shown:
            return msg(
                "This site does not have the games that the link asks for. The figures below are for other games."
            )
        return None

    def redraw(self) -> None:
        plots = self._stored_statistics.plots(self.experiment, self._context.settings.lang)
        url = self._stored_statistics.live_url
        introduction = [
            msg(
                "Greedy bots played these games beforehand. Does starting matter? "
                "A 95% interval misses the true figure in about one run of twenty."
            )
        ]
        if not url:
            introduction.append(
                msg(
                    "For other rules and fresh deals, use the live page, which the command “hatred play” starts."
                )
            )
        self._context.show(
            StatisticsState(
                kind="statistics",
                title=msg("Statistics"),
                introduction=one_after_another(introduction),
                link=(url, msg("Try other rules and fresh deals on the live page.")) if url else None,
                form=self._form(),
                news=msg("{games}, seed {seed}", games=games_count(plots.games), seed=self.experiment.seed),
                answer=plots.answer,
                pictures=plots.pictures,
                stale=False,
                restore=[],
            )
        )
