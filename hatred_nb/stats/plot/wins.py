"""Who wins."""

import textwrap

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes

from hatred_nb.arguments import expect
from hatred_nb.i18n import N_, HatredError, Phrase, either, msg, quoted, say
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.stats.estimates import Estimate
from hatred_nb.stats.plot.canvas import GREY, SKY, Canvas, with_draws, with_intervals
from hatred_nb.stats.results import Results
from hatred_nb.stats.standings import Tournament
from hatred_nb.stats.starting import with_who_starts

_TITLES = {"bot": N_("Wins by bot"), "seat": N_("Wins by seat"), "order": N_("Wins by order of play")}


def win_rate(
    results: Results | Tournament, *, by: str = "bot", ax: Axes | None = None, lang: str | None = None
) -> Axes:
    """The share of games won by each "bot", each "seat", or each place in the "order" of play."""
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
    """The games behind the bars, and who started them wherever that bears on the bars."""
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
    """Each bot's share of games against each other, with its interval."""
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
