"""What the plots share: colours, words and the frame."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import ScaledTranslation

from hatred_nb.arguments import expect
from hatred_nb.engine.rules import write_rules
from hatred_nb.i18n import HatredError, Phrase, language_or_default, msg, quoted, say
from hatred_nb.i18n.numerals import Numeral, draws_count
from hatred_nb.stats.plan import numbered_if_repeated
from hatred_nb.stats.results import Results
from hatred_nb.stats.standings import Tournament

# Okabe and Ito's colours, which the colour-blind can tell apart. Lines differ in their dashes as well.
BLUE, ORANGE, SKY = "#0072b2", "#d55e00", "#56b4e9"
COLOURS = (BLUE, ORANGE, "#009e73", "#cc79a7", "#e69f00", SKY, "#777777", "#b5a900")
DASHES: tuple[Any, ...] = ("-", (0, (4, 1.2)), (0, (1, 1)), (0, (5, 1, 1, 1)))
GREY = "#888888"
_GLUE = "\0"


class Canvas:
    def __init__(self, ax: Axes | None, lang: str | None, size: tuple[float, float] = (6.4, 3.6)) -> None:
        self.lang = language_or_default(lang)
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.subplots(figsize=size, layout="constrained")[1]
        self.ax = expect(ax, Axes, "ax")
        self.ax.spines[["top", "right"]].set_visible(False)
        self.ax.set_axisbelow(True)
        self.ink = rcParams["text.color"]

    def words(self, phrase: Phrase | str, form: str = "") -> str:
        """With dollar signs escaped, or matplotlib would read a bot's name as a formula."""
        return say(phrase, self.lang, form).replace("$", r"\$")

    def _fitted(self, phrase: Phrase | str, letters_an_inch: float) -> str:
        inches = self.ax.get_position().width * self.ax.figure.bbox.width / self.ax.figure.dpi
        width = max(20, int(inches * letters_an_inch))
        # A line breaks between clauses, and within one only if it is too long by itself.
        clauses = re.split(r"(?<=;) | (?=\()", self.words(phrase))
        text = " ".join(clause.replace(" ", _GLUE) if len(clause) <= width else clause for clause in clauses)
        return textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False).replace(_GLUE, " ")

    def finish(self, title: Phrase, sample: Phrase, x: Phrase | str, y: Phrase | str) -> Axes:
        """``sample`` says how many games lie behind the plot, and what its intervals are."""
        note = self._fitted(sample, 14)
        self.ax.annotate(
            note, (0, 1), (0, 6), xycoords="axes fraction", textcoords="offset points", size=9, va="bottom"
        )
        pad = 11 + 11.5 * (note.count("\n") + 1)
        self.ax.set_title(self._fitted(title, 10.5), loc="left", size=11.5, weight="bold", pad=pad)
        self.ax.set_xlabel(self._fitted(x, 13))
        self.ax.set_ylabel(textwrap.fill(self.words(y), 30, break_long_words=False))
        return self.ax

    def numbers(self, name: str, percent: bool = False, whole: bool = False, grid: bool = False) -> None:
        """Round ticks on the x or y axis, written as the language writes them."""
        axis = getattr(self.ax, f"{name}axis")
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=whole))
        lang = self.lang

        def label(value: float, _: object) -> str:
            ticks = [tick * (100 if percent else 1) for tick in axis.get_majorticklocs()]
            places = next(
                (n for n in range(8) if all(abs(round(tick, n) - tick) < 1e-9 for tick in ticks)), 8
            )
            return say(Numeral(value, places, percent), lang)

        axis.set_major_formatter(FuncFormatter(label))
        if grid:
            axis.grid(color=GREY, alpha=0.25, linewidth=0.8)

    def legend(self, **options: Any) -> None:
        self.ax.legend(frameon=False, fontsize=9, **options)

    def legend_below(self, entries: Sequence[tuple[Any, Phrase | str]]) -> None:
        """Puts a legend of (artist, label) under the axes, where long labels cover nothing."""
        below = self.ax.transAxes + ScaledTranslation(0, -0.5, self.ax.figure.dpi_scale_trans)
        artists, labels = [artist for artist, _ in entries], [self._fitted(label, 13) for _, label in entries]
        self.legend(
            handles=artists, labels=labels, loc="upper left", bbox_to_anchor=(0, 0), bbox_transform=below
        )


Runs = Results | Sequence[Results] | Mapping[str, Results]


def named_runs(given: Runs) -> dict[str, Results]:
    """Returns the runs by their names in a legend. Those of a list are named by what tells them apart."""
    if not isinstance(given, Mapping | list | tuple):
        return {"": expect(given, Results, "results")}
    runs = [
        expect(run, Results, "results") for run in (given.values() if isinstance(given, Mapping) else given)
    ]
    if not 1 <= len(runs) <= len(COLOURS):
        raise HatredError(msg("A plot takes from 1 to {most} runs.", most=len(COLOURS)))
    if isinstance(given, Mapping):
        return dict(zip(numbered_if_repeated(quoted(name, 60) for name in given), runs, strict=True))
    rules, bots = (
        [write_rules(run.rules) for run in runs],
        [", ".join(dict.fromkeys(run.bots)) for run in runs],
    )
    differing = [names for names in (rules, bots) if len(set(names)) > 1] or [rules]
    return dict(zip(numbered_if_repeated(map("; ".join, zip(*differing, strict=True))), runs, strict=True))


def line_style(index: int) -> dict[str, Any]:
    return {"color": COLOURS[index], "linestyle": DASHES[index % len(DASHES)]}


def sizes_of(runs: Iterable[Results]) -> Phrase:
    """Returns the size of several runs, or of the smallest if they differ."""
    smallest, *others = sorted(runs, key=len)
    if all(len(run) == len(smallest) for run in others):
        return msg("{size} in each run", size=size_of(smallest))
    return msg("{size} or more in each run", size=size_of(smallest))


def canvas_for(runs: Sized, ax: Axes | None, lang: str | None) -> Canvas:
    """Returns a canvas with room for the legend of several runs."""
    return Canvas(ax, lang, (6.4, 3.6 + 0.22 * len(runs) * (len(runs) > 1)))


def size_of(results: Results | Tournament) -> Phrase:
    return msg("{size} (partial)", size=results._size()) if results.partial else results._size()


def with_draws(results: Results | Tournament) -> Phrase:
    """The size, for a plot of wins."""
    if not results.draws:
        return size_of(results)
    return msg("{size}; {draws}, shared equally", size=size_of(results), draws=draws_count(results.draws))


def with_intervals(size: Phrase) -> Phrase:
    return msg("{size}; 95% intervals", size=size)
