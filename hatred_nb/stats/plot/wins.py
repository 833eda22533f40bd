"""Plots of who wins, and of how an estimate changes with more games or another rule."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from hatred_nb.arguments import expect
from hatred_nb.engine.rules import OPTION_TITLES, RANGES, SWITCHES, Rules, arguments_of, as_rules, write_rules
from hatred_nb.i18n import (
    N_,
    HatredError,
    Phrase,
    either,
    language_or_default,
    msg,
    one_after_another,
    quoted,
    say,
)
from hatred_nb.i18n.numerals import Numeral, games_count
from hatred_nb.stats.comparison import Comparison, reach_of
from hatred_nb.stats.estimates import Estimate, Figure, check_name, estimate_of
from hatred_nb.stats.plan import Bots, Plan, checked_seed, make_plan
from hatred_nb.stats.plot.common import (
    BLUE,
    GREY,
    ORANGE,
    SKY,
    Canvas,
    Runs,
    canvas_for,
    line_style,
    named_runs,
    size_of,
    sizes_of,
    with_draws,
    with_intervals,
)
from hatred_nb.stats.results import Results
from hatred_nb.stats.runner import run
from hatred_nb.stats.standings import Tournament
from hatred_nb.stats.starting import with_who_starts

TITLES_BY = {"bot": N_("Wins by bot"), "seat": N_("Wins by seat"), "order": N_("Wins by order of play")}
_TITLES_FOR_RUNS = {
    "bot": N_("Games won by the first bot"),
    "seat": N_("Games won by seat 0"),
    "order": N_("Games won by the starter"),
}


def win_rate(
    results: Runs | Tournament, *, by: str = "bot", ax: Axes | None = None, lang: str | None = None
) -> Axes:
    """The share of games won by each "bot", each "seat", or each place in the "order" of play.

    For a list or a dictionary of runs it draws a bar for each: that of its first bot, its seat 0, or its starter.

    >>> results = hn.simulate("quick", games=1000, seed=1)
    >>> axes = hn.plot.win_rate(results, by="order")
    """
    choices = ["bot"] if isinstance(results, Tournament) else list(TITLES_BY)
    if by not in choices:
        raise HatredError(
            msg(
                "{name} must be {allowed}, not {value}.",
                name="by",
                allowed=either(map(repr, choices)),
                value=quoted(repr(by)),
            )
        )
    if isinstance(results, Tournament | Results):
        rows = _ranked(results) if isinstance(results, Tournament) else rates(results, by)
        fair, title, sample = [1 / results.rules.players] * len(rows), TITLES_BY[by], sample_of(results, by)
    else:
        runs = named_runs(results)
        rows = [(name, rates(run, by)[0][1]) for name, run in runs.items()]
        fair, title = [1 / run.rules.players for run in runs.values()], _TITLES_FOR_RUNS[by]
        sample = with_intervals(sizes_of(runs.values()))
    return draw_rates(Canvas(ax, lang, (6.4, 1.5 + 0.42 * len(rows))), rows, fair, msg(title), sample)


def sample_of(results: Results | Tournament, by: str) -> Phrase:
    """Returns the note on the games in the plot, and on who started them if that matters."""
    sample = with_intervals(with_draws(results))
    if isinstance(results, Results) and (by == "order" or results._plan.starter is not None):
        return with_who_starts(sample, results._plan)
    return sample


def _ranked(tournament: Tournament) -> list[tuple[Phrase | str, Estimate]]:
    if not tournament.ranking:
        raise HatredError(msg("No match was finished, so there is nothing to plot."))
    return list(tournament._scores.items())


def rates(results: Results, by: str) -> list[tuple[Phrase | str, Estimate]]:
    seats = range(results.rules.players)
    if by == "bot":
        return [(label, results._bot_rate(bot)) for bot, label in enumerate(results._plan.labels)]
    if by == "seat":
        return [(msg("Seat {seat}", seat=seat), results._seat_rate(seat)) for seat in seats]
    return [
        (
            _in_order(step),
            results._seat_rate((results._outcomes["starter"] + step) % len(seats)),
        )
        for step in seats
    ]


def draw_rates(
    canvas: Canvas,
    rows: list[tuple[Phrase | str, Estimate]],
    fair: list[float],
    title: Phrase,
    sample: Phrase,
) -> Axes:
    """``fair`` has an equal share for each row."""
    ax, places = canvas.ax, range(len(rows))
    values, lows, highs = np.array([(x.value, x.low, x.high) for _, x in rows]).T
    ax.barh(places, values, 0.62, color=SKY)
    margins = np.maximum(0, [values - lows, highs - values])
    ax.errorbar(values, places, xerr=margins, fmt="none", ecolor=canvas.ink, capsize=4, linewidth=1.3)
    ax.vlines(fair, np.array(places) - 0.5, np.array(places) + 0.5, color=GREY, linestyle="--", linewidth=1)
    for place, (_, x) in enumerate(rows):
        value = canvas.words(x, "value")
        ax.annotate(
            value,
            (1, place),
            (4, 0),
            xycoords=("axes fraction", "data"),
            textcoords="offset points",
            va="center",
        )
    labels = [canvas.words(label) for label, _ in rows]
    width = max(14, max(map(len, labels)) * 2 // 3)  # the longest takes about two lines
    ax.set_yticks(
        places,
        [textwrap.fill(label, width, break_long_words=False, break_on_hyphens=False) for label in labels],
    )
    ax.tick_params(axis="y", length=0)
    ax.set(xlim=(0, min(1, max(highs.max(), *fair) * 1.08)), ylim=(len(rows) - 0.4, -0.6))
    canvas.numbers("x", percent=True)
    return canvas.finish(title, sample, msg("Games won (dashed: an equal share)"), "")


def cross_table(tournament: Tournament, *, ax: Axes | None = None, lang: str | None = None) -> Axes:
    """Each bot's share of games against each other, with its interval.

    >>> tournament = hn.tournament("quick", ["greedy", "random"], deals=100, seed=1)
    >>> axes = hn.plot.cross_table(tournament)
    """
    count = len(_ranked(expect(tournament, Tournament, "tournament")))
    if tournament.against is not None:
        raise HatredError(
            msg("Every bot played one opponent, so there is no cross-table. Use hn.plot.win_rate.")
        )
    names = tournament.ranking
    side = 0.8 if count <= 8 else 0.5
    canvas = Canvas(ax, lang, (max(5.6, 2 + side * count), 2 + 0.75 * side * count))
    ax, shares = canvas.ax, np.full((count, count), np.nan)
    for (first, second), match in tournament._matches.items():
        row, column, x = names.index(first), names.index(second), match._bot_rate(0)
        shares[row, column] = x.value
        places = int(x.high - x.low < 0.04 and count <= 8)
        value, low, high = (
            say(Numeral(100 * share, places), canvas.lang) for share in (x.value, x.low, x.high)
        )
        weight = "normal" if x.low <= 0.5 <= x.high else "bold"
        ax.text(column, row, value, ha="center", va="bottom", size=10, weight=weight, color="black")
        ax.text(column, row + 0.06, f"{low}–{high}", ha="center", va="top", size=7.5, color="black")
    # The scale runs past 0 and 1, which keeps every cell pale enough for black figures.
    colours = colormaps["PuOr"].with_extremes(bad=(0.5, 0.5, 0.5, 0.3))
    edges = np.arange(count + 1) - 0.5
    ax.pcolormesh(
        edges, edges, shares, cmap=colours, vmin=-0.4, vmax=1.4, edgecolor=ax.get_facecolor(), linewidth=1
    )
    labels = [canvas.words(name) for name in names]
    ax.set_xticks(range(count), labels, rotation=30, ha="right", rotation_mode="anchor")
    ax.set_yticks(range(count), labels)
    ax.set_ylim(count - 0.5, -0.5)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    sample = msg("{sample}; bold if clear of 50%", sample=with_intervals(with_draws(tournament)))
    return canvas.finish(
        msg("Games won by the row against the column, %"), sample, msg("Opponent"), msg("Bot")
    )


def _in_order(step: int) -> Phrase:
    return (msg("Starter"), msg("Second"))[step] if step < 2 else msg("No. {number} to play", number=step + 1)


_MAX_VALUES = 100


def convergence(
    results: Runs,
    figure: Figure = "first_bot_wins",
    *,
    expected: float | None = None,
    label: str | None = None,
    ax: Axes | None = None,
    lang: str | None = None,
) -> Axes:
    """The estimate of a figure and its interval after ever more games. ``expected`` is a value to compare with.

    It also takes a list or a dictionary of runs.

    >>> results = hn.simulate("quick", games=1000, seed=1)
    >>> axes = hn.plot.convergence(results, "starter_wins", expected=0.5)
    """
    runs = named_runs(results)
    all_series = [run._series(figure) for run in runs.values()]
    canvas = canvas_for(runs, ax, lang)
    ax, is_share = canvas.ax, all(series.is_share for series in all_series)
    by_deal = [series.by_deal(run._plan.legs) for series, run in zip(all_series, runs.values(), strict=True)]
    start, end = 10 if min(map(len, by_deal)) > 30 else 1, max(map(len, by_deal))
    entries: list[tuple[Any, Phrase]] = []
    for index, (name, values) in enumerate(zip(runs, by_deal, strict=True)):
        counts = np.unique(np.geomspace(start, len(values), 90).round().astype(int))
        estimates = [estimate_of(values[:count], is_share) for count in counts]
        means, lows, highs = np.array([(x.value, x.low, x.high) for x in estimates]).T
        style = line_style(index)
        band = {"color": SKY, "alpha": 0.4} if len(runs) == 1 else {"color": style["color"], "alpha": 0.2}
        ax.fill_between(counts, lows, highs, np.isfinite(lows).tolist(), linewidth=0, **band)
        (line,) = ax.plot(counts, means, marker="o", markersize=4, markevery=[-1], clip_on=False, **style)
        entries.append((line, msg("{size}: {estimate}", size=name, estimate=estimates[-1])))
    if expected is not None:
        shown = Numeral(float(expected), estimates[-1]._numerals()[0].places, is_share)
        line = ax.axhline(float(expected), color=ORANGE if len(runs) == 1 else GREY, linestyle="--")
        entries.append((line, msg("Expected: {value}", value=shown)))
    if len(runs) > 1:
        canvas.legend_below(entries)
        sample = sizes_of(runs.values())
    else:
        (only,) = runs.values()
        sample = _noted(
            msg("{size}: {estimate}", size=size_of(only), estimate=estimates[-1]), figure, only._plan
        )
        if expected is not None:
            canvas.legend(handles=[line], labels=[canvas.words(entries[-1][1])], loc="upper right")
    ax.set_xscale("log")
    ax.set_xlim(start, max(end, 2))
    ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if end <= 1000 else (1,)))
    ax.xaxis.set_major_formatter(FuncFormatter(lambda value, _: canvas.words(Numeral(value))))
    ax.xaxis.set_minor_locator(NullLocator())
    canvas.numbers("y", percent=is_share, grid=True)
    unit = msg("Games played") if all(run._plan.legs == 1 for run in runs.values()) else msg("Deals played")
    titles = {series.title for series in all_series}  # they differ only in the first bot's name
    title = titles.pop() if len(titles) == 1 else msg("Games won by the first bot")
    return canvas.finish(msg("The estimate settles"), sample, unit, label or title)


def comparison(comparison: Comparison, *, ax: Axes | None = None, lang: str | None = None) -> Axes:
    """The differences that ``hn.compare`` found, with their intervals. Those that chance explains are hollow.

    >>> axes = hn.plot.comparison(hn.compare("quick", "easy", games=200, seed=1))
    """
    rows = list(expect(comparison, Comparison, "comparison")._rows.values())
    canvas = Canvas(ax, lang, (7.2, 3.6))
    ax, reach = canvas.ax, reach_of(comparison)
    ax.axvline(0, color=GREY, linestyle="--", linewidth=1)
    for place, row in enumerate(rows):
        value, low, high = np.clip(row.in_spreads(), -reach, reach)
        colour = BLUE if row.differs else GREY
        ax.hlines(place, low, high, color=colour, linewidth=2)
        ax.plot(
            value, place, "o", color=colour, markerfacecolor=colour if row.differs else ax.get_facecolor()
        )
        first, second, *_ = map(canvas.words, row.numerals())
        ax.annotate(
            f"{first} → {second}",
            (1, place),
            (6, 0),
            xycoords=("axes fraction", "data"),
            textcoords="offset points",
            va="center",
            weight="bold" if row.differs else "normal",
        )
    ax.set_yticks(range(len(rows)), [textwrap.fill(canvas.words(row.wording.title), 22) for row in rows])
    ax.tick_params(axis="y", length=0)
    ax.set(
        xlim=(min(ax.dataLim.xmin, 0) - reach / 5, max(ax.dataLim.xmax, 0) + reach / 5),
        ylim=(len(rows) - 0.5, -0.5),
    )
    canvas.numbers("x")
    rules = " → ".join(write_rules(run.rules) for run in (comparison.first, comparison.second))
    sample = one_after_another([rules, with_intervals(sizes_of([comparison.second]))], "; ")
    return canvas.finish(
        msg("What the rule changes"), sample, msg("Change, in standard deviations of one game"), ""
    )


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
    """Simulate ``games`` for each value of a rule's option, and plot a figure. An interrupt plots those done.

    >>> axes = hn.plot.sweep("pile_size", [5, 10, 20], "turns", games=500, seed=1)
    """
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
        [x for _, x in zip(range(_MAX_VALUES + 1), values, strict=False)]
        if isinstance(values, Iterable)
        else []
    )
    if not 1 <= len(listed) <= _MAX_VALUES:
        raise HatredError(
            msg("values must list from 1 to {most} values, such as [0, 2, 4].", most=_MAX_VALUES)
        )
    options: dict[str, Any] = arguments_of(rules) | ({"decks": None} if rules.decks == rules.players else {})
    return sorted(
        {Rules(**options | {option: value}) for value in listed}, key=lambda each: getattr(each, option)
    )
