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
from hatred_nb.engine.rules import OPTION_TITLES, RANGES, SWITCHES, Rules, arguments_of, as_rules
from hatred_nb.i18n import N_, HatredError, Phrase, either, language_or_default, msg, quoted, say
from hatred_nb.i18n.numerals import Numeral, games_count
from hatred_nb.stats.estimates import Estimate, Figure, check_name, estimate_of
from hatred_nb.stats.plan import Bots, Plan, checked_seed, make_plan
from hatred_nb.stats.plot.common import BLUE, GREY, ORANGE, SKY, Canvas, size_of, with_draws, with_intervals
from hatred_nb.stats.results import Results
from hatred_nb.stats.runner import run
from hatred_nb.stats.standings import Tournament
from hatred_nb.stats.starting import with_who_starts

_TITLES = {"bot": N_("Wins by bot"), "seat": N_("Wins by seat"), "order": N_("Wins by order of play")}


def win_rate(
    results: Results | Tournament, *, by: str = "bot", ax: Axes | None = None, lang: str | None = None
) -> Axes:
    """The share of games won by each "bot", each "seat", or each place in the "order" of play.

    >>> results = hn.simulate("quick", games=1000, seed=1)
    >>> axes = hn.plot.win_rate(results, by="order")
    """
    choices = ["bot"] if isinstance(results, Tournament) else list(_TITLES)
    if by not in choices:
        raise HatredError(
            msg(
                "{name} must be {allowed}, not {value}.",
                name="by",
                allowed=either(map(repr, choices)),
                value=quoted(repr(by)),
            )
        )
    rows = (
        _ranked(results)
        if isinstance(results, Tournament)
        else rates(expect(results, Results, "results"), by)
    )
    canvas = Canvas(ax, lang, (6.4, 1.5 + 0.42 * len(rows)))
    return draw_rates(canvas, rows, 1 / results.rules.players, by, sample_of(results, by))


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
    canvas: Canvas, rows: list[tuple[Phrase | str, Estimate]], fair: float, by: str, sample: Phrase
) -> Axes:
    ax, places = canvas.ax, range(len(rows))
    values, lows, highs = np.array([(x.value, x.low, x.high) for _, x in rows]).T
    ax.barh(places, values, 0.62, color=SKY)
    margins = np.maximum(0, [values - lows, highs - values])
    ax.errorbar(values, places, xerr=margins, fmt="none", ecolor=canvas.ink, capsize=4, linewidth=1.3)
    ax.axvline(fair, color=GREY, linestyle="--", linewidth=1)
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
    ax.set_yticks(
        places, [textwrap.fill(canvas.words(label), 14, break_long_words=False) for label, _ in rows]
    )
    ax.tick_params(axis="y", length=0)
    ax.set(xlim=(0, min(1, max(highs.max(), fair) * 1.08)), ylim=(len(rows) - 0.4, -0.6))
    canvas.numbers("x", percent=True)
    return canvas.finish(msg(_TITLES[by]), sample, msg("Games won (dashed: an equal share)"), "")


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
    results: Results,
    figure: Figure = "first_bot_wins",
    *,
    expected: float | None = None,
    label: str | None = None,
    ax: Axes | None = None,
    lang: str | None = None,
) -> Axes:
    """The estimate of a figure and its interval after ever more games. ``expected`` is a value to compare with.

    >>> results = hn.simulate("quick", games=1000, seed=1)
    >>> axes = hn.plot.convergence(results, "starter_wins", expected=0.5)
    """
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
