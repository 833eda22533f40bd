"""An estimate as the games grow, and as a rule changes."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from hatred_nb.arguments import expect
from hatred_nb.engine.rules import OPTION_TITLES, RANGES, SWITCHES, Rules, as_rules
from hatred_nb.i18n import HatredError, Phrase, either, language_or_default, msg, quoted
from hatred_nb.i18n.numerals import Numeral, games_count
from hatred_nb.stats.estimates import estimate_of
from hatred_nb.stats.figures import Figure, check_name
from hatred_nb.stats.plan import Bots, Plan, checked_seed, make_plan
from hatred_nb.stats.plot.canvas import BLUE, ORANGE, SKY, Canvas, size_of, with_intervals
from hatred_nb.stats.results import Results
from hatred_nb.stats.running import run
from hatred_nb.stats.starting import with_who_starts

_MOST_VALUES = 100


def convergence(
    results: Results,
    figure: Figure = "first_bot_wins",
    *,
    expected: float | None = None,
    label: str | None = None,
    ax: Axes | None = None,
    lang: str | None = None,
) -> Axes:
    """The estimate of a figure and its interval after ever more games. ``expected`` is a value to compare with."""
    series, plan = expect(results, Results, "results")._series(figure), results._plan
    values = series.by_deal(plan.legs)
    canvas = Canvas(ax, lang)
    ax = canvas.ax
    counts = np.unique(np.geomspace(10 if len(values) > 30 else 1, len(values), 90).round().astype(int))
    estimates = [estimate_of(values[:count], series.is_share) for count in counts]
    means, lows, highs = np.array([(x.value, x.low, x.high) for x in estimates]).T
    ax.fill_between(counts, lows, highs, np.isfinite(lows).tolist(), color=SKY, alpha=0.4, linewidth=0)
    ax.plot(counts, means, color=BLUE, marker="o", markersize=4, markevery=[-1], clip_on=False)
    if expected is not None:
        shown = Numeral(float(expected), estimates[-1]._numerals()[0].places, series.is_share)
        words = canvas.words(msg("Expected: {value}", value=shown))
        ax.axhline(float(expected), color=ORANGE, linestyle="--", label=words)
        canvas.legend(loc="upper right")
    ax.set_xscale("log")
    ax.set_xlim(counts[0], max(counts[-1], 2))
    ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if len(values) <= 1000 else (1,)))
    ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: canvas.words(Numeral(value))))
    ax.xaxis.set_minor_locator(NullLocator())
    canvas.numbers("y", percent=series.is_share, grid=True)
    sample = _noted(msg("{size}: {estimate}", size=size_of(results), estimate=estimates[-1]), figure, plan)
    unit = msg("Games played") if plan.legs == 1 else msg("Deals played")
    return canvas.finish(msg("The estimate settles"), sample, unit, label or series.title)


def sweep(
    option: str,
    values: Iterable[int | bool],
    figure: Figure = "turns",
    *,
    rules: Rules | str = "hatred",
    bots: Bots = "greedy",
    games: float = 10_000,
    seed: int | None = None,
    starter: int | None = None,
    jobs: int | None = None,
    label: str | None = None,
    ax: Axes | None = None,
    lang: str | None = None,
) -> Axes:
    """Simulate ``games`` for each value of a rule's option, and plot a figure. An interrupt plots those done."""
    lang, seed = language_or_default(lang), checked_seed(seed)
    check_name(figure)
    plans = [
        make_plan(varied, bots, seed, starter, rotate=False)
        for varied in _varied(as_rules(rules), option, values)
    ]
    games = plans[0].checked_count("games", games)
    points = []
    try:
        for plan in plans:
            results = Results(plan, run(plan, games, jobs, True), games)
            if results.partial:
                raise KeyboardInterrupt
            series = results._series(figure)
            points.append(
                (getattr(plan.rules, option), series.title, estimate_of(series.values, series.is_share))
            )
    except KeyboardInterrupt:
        if not points:
            raise
    canvas = Canvas(ax, lang)
    places, means, lows, highs = np.array([(value, x.value, x.low, x.high) for value, _, x in points]).T
    margins = np.maximum(0, [means - lows, highs - means])
    canvas.ax.errorbar(places, means, margins, color=BLUE, marker="o", markersize=4, capsize=4)
    canvas.numbers("x", whole=True)
    if option in SWITCHES:
        canvas.ax.set_xticks([0, 1], [canvas.words(msg("no")), canvas.words(msg("yes"))])
        canvas.ax.set_xlim(-0.5, 1.5)
    elif len(points) <= 13:
        canvas.ax.set_xticks(places)
    is_share = all(x._is_share for _, _, x in points)
    canvas.numbers("y", percent=is_share, grid=True)
    size = msg("{games} at each point", games=games_count(games))
    sample = with_intervals(msg("{size} (partial)", size=size) if len(points) < len(plans) else size)
    return canvas.finish(
        msg("What the rule changes"),
        _noted(sample, figure, plans[0]),
        msg(OPTION_TITLES[option]),
        label or points[0][1],
    )


def _noted(sample: Phrase, figure: Figure, plan: Plan) -> Phrase:
    return with_who_starts(sample, plan) if isinstance(figure, str) and figure == "starter_wins" else sample


def _varied(rules: Rules, option: str, values: Any) -> list[Rules]:
    """The rules for each value, in order. One deck for each player stays so as the players change."""
    if option not in (*RANGES, *SWITCHES):
        raise HatredError(
            msg(
                "There is no option “{name}”. Choose {names}.",
                name=quoted(option),
                names=either(OPTION_TITLES),
            )
        )
    listed = (
        [x for _, x in zip(range(_MOST_VALUES + 1), values, strict=False)]
        if isinstance(values, Iterable)
        else []
    )
    if not 1 <= len(listed) <= _MOST_VALUES:
        raise HatredError(
            msg("values must list from 1 to {most} values, such as [0, 2, 4].", most=_MOST_VALUES)
        )
    options: dict[str, Any] = asdict(rules) | ({"decks": None} if rules.decks == rules.players else {})
    return sorted(
        {Rules(**options | {option: value}) for value in listed}, key=lambda each: getattr(each, option)
    )
