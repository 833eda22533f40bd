"""The games that the Statistics screen asks for, and the jobs that play them.

The simulator and the plots load numeric libraries, so they are imported only inside a job.
"""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from hatred_nb.engine.rules import Rules
from hatred_nb.i18n import Phrase
from hatred_nb.jobs import Job, Notice, Steps

if TYPE_CHECKING:
    from hatred_nb.stats.results import Results

SHARED_WORK = 50_000 * 104 * 2  # games times the work of each: a fraction of a second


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
    pictures: list[str]  # SVG of our own making
    results: "Results | None"  # left behind on a shared server


def overview_job(experiment: Experiment, is_shared: bool, lang: str) -> Job[Overview]:
    return Job(
        partial(_overview, experiment, is_shared, lang),
        ("overview", experiment, is_shared, lang),
        "long",
    )


def csv_job(experiment: Experiment, is_shared: bool, lang: str) -> Job[str]:
    return Job(partial(_csv, experiment, is_shared, lang), ("csv", experiment, is_shared, lang), "long")


def play(experiment: Experiment, is_shared: bool, on_compile: Notice) -> "Results":
    from hatred_nb.stats.plan import make_plan, work_of
    from hatred_nb.stats.running import prepare
    from hatred_nb.stats.simulation import simulate

    rules, first, others, games, seed, starter = experiment
    bots = [first] + [others] * (rules.players - 1)
    if is_shared:
        games = min(games, SHARED_WORK // work_of(rules) // 100 * 100)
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
