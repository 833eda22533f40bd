"""``hn.compare`` plays two sets of rules on the same deal numbers, and reports what differs."""

from __future__ import annotations

import math
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from hatred_nb.engine.rules import Rules, write_rules
from hatred_nb.fast.layout import Array
from hatred_nb.i18n import Message, Phrase, each_of, msg, say
from hatred_nb.i18n.numerals import Numeral, deals_count
from hatred_nb.progress_bar import Progress
from hatred_nb.stats.estimates import TITLES, Estimate, Figure, difference_of
from hatred_nb.stats.plan import Bots, checked_seed, make_plan
from hatred_nb.stats.results import Results, interval_bar, notes_on
from hatred_nb.stats.runner import run

if TYPE_CHECKING:
    from pandas import DataFrame


class _Wording(NamedTuple):
    title: Message
    is_share: bool
    more: Message  # what a higher figure means
    less: Message


_FIGURES = {
    "turns": _Wording(msg(TITLES["turns"]), False, msg("games are longer"), msg("games are shorter")),
    "starter_wins": _Wording(
        msg(TITLES["starter_wins"]),
        True,
        msg("the starter wins more often"),
        msg("the starter wins less often"),
    ),
    "cards_left": _Wording(
        msg(TITLES["cards_left"]), False, msg("finishes are less close"), msg("finishes are closer")
    ),
    "forced_moves": _Wording(
        msg("Forced moves, mean share"), True, msg("more moves are forced"), msg("fewer moves are forced")
    ),
}
# The margins of error that luck exceeds, in any of four figures, in only one comparison of twenty (Bonferroni).
_CLEAR = 2.498 / 1.960


class Row(NamedTuple):
    """One figure under both sets of rules. ``spread`` is its standard deviation from game to game."""

    wording: _Wording
    first: float
    second: float
    difference: Estimate
    spread: float

    @property
    def differs(self) -> bool:
        return not self.difference.low <= 0 <= self.difference.high

    @property
    def differs_clearly(self) -> bool:
        found = self.difference
        return abs(found.value) > _CLEAR * (found.high - found.value)

    @property
    def change(self) -> Message:
        return self.wording.more if self.difference.value > 0 else self.wording.less

    def in_spreads(self) -> tuple[float, ...]:
        """Returns the difference and the ends of its interval, on a scale that all figures share."""
        found = self.difference
        return tuple(x / (self.spread or 1) for x in (found.value, found.low, found.high))

    def numerals(self) -> tuple[Numeral, ...]:
        """Returns the first figure, the second, the difference and its bounds, all rounded alike."""
        found, places = self.difference, min(2, self.difference._numerals()[0].places)
        means = (Numeral(x, places, found._is_share) for x in (self.first, self.second))
        changes = (Numeral(x, places, found._is_share, signed=True) for x in (found.value, *found.interval))
        return (*means, *changes)


def _row(wording: _Wording, first: Array, second: Array) -> Row:
    difference = difference_of(first, second, wording.is_share)
    spread = math.sqrt((first.var() + second.var()) / 2)
    return Row(wording, float(first.mean()), float(second.mean()), difference, spread)


class Comparison:
    """What ``hn.compare`` gives. ``first`` and ``second`` are the two runs, as ``hn.simulate`` gives them."""

    def __init__(self, first: Results, second: Results, progress: bool) -> None:
        self.first, self.second = first, second
        with Progress(len(first) + len(second), progress) as bar:
            forced = [results._forced_moves(bar) / results._outcomes["moves"] for results in (first, second)]
        self._forced = forced[0][: len(second)], forced[1]
        self._rows = {name: _row(wording, *self._values(name)) for name, wording in _FIGURES.items()}

    def _values(self, name: str) -> tuple[Array, Array]:
        if name == "forced_moves":
            return self._forced
        return self.first._series(name).values[: len(self.second)], self.second._series(name).values

    def difference(self, figure: Figure) -> Estimate:
        """The second rules' mean of a figure minus the first's, with its 95% interval.

        A figure is "forced_moves", a name that ``estimate`` takes, or a function that makes a value for each game
        from a run's frame.

        >>> hn.compare("quick", "hatred", games=200, seed=1).difference("turns").low > 50
        True
        """
        if isinstance(figure, str) and figure in self._rows:
            return self._rows[figure].difference
        first, second = self.first._series(figure), self.second._series(figure)
        return difference_of(
            first.values[: len(self.second)], second.values, first.is_share and second.is_share
        )

    def to_frame(self) -> DataFrame:
        """A pandas table with a row for each figure. ``difference`` is ``second`` minus ``first``, ``low`` and
        ``high`` are the ends of its 95% interval, and ``differs`` says whether that leaves out zero.
        """
        import pandas as pd

        return pd.DataFrame(
            [
                (row.first, row.second, row.difference.value, *row.difference.interval, row.differs)
                for row in self._rows.values()
            ],
            pd.Index(self._rows, name="figure"),
            ["first", "second", "difference", "low", "high", "differs"],
        )

    def _heading(self) -> list[Phrase]:
        return [
            msg("First rules: {rules}", rules=write_rules(self.first.rules)),
            msg("Second rules: {rules}", rules=write_rules(self.second.rules)),
            msg(
                "{deals} under each; bots: {bots}; seed {seed}",
                deals=deals_count(len(self.second)),
                bots=", ".join(dict.fromkeys(self.first.bots)),
                seed=self.first.seed,
            ),
        ]

    def _are_alike(self) -> bool:
        return all((first == second).all() for first, second in map(self._values, _FIGURES))

    def _verdict(self) -> list[Phrase]:
        rows, sentences = self._rows.values(), list[Phrase]()
        if clear := [row.change for row in rows if row.differs_clearly]:
            text = msg(
                "Under the second rules, by more than chance explains, {changes}.", changes=each_of(clear)
            )
            sentences.append(text)
        if narrow := [row.change for row in rows if row.differs and not row.differs_clearly]:
            text = msg(
                "It may be that under the second rules {changes}. But luck alone does as much to one of four "
                "figures in about one comparison of six, so see whether it holds with another seed.",
                changes=each_of(narrow),
            )
            sentences.append(text)
        if self._are_alike():
            text = msg(
                "Every deal had the same figures under both. If you added a house rule, check that it forbids "
                "some moves but not all."
            )
            sentences.append(text)
        elif not sentences:
            sentences.append(msg("No figure differs by more than chance explains."))
        elif not all(row.differs for row in rows):
            sentences.append(msg("Any other difference may be chance."))
        return [*sentences, *notes_on(0, self.second.partial)]

    def _cells(self) -> list[list[str]]:
        lines = [
            ["", *map(say, (msg("First rules"), msg("Second rules"), msg("Difference"), msg("95% interval")))]
        ]
        for row in self._rows.values():
            *figures, low, high = row.numerals()
            interval = msg("{low} to {high}", low=low, high=high)
            lines.append([say(row.wording.title), *map(say, figures), say(interval)])
        return lines

    def __repr__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = [
            "  ".join(["", title.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), interval])
            for title, *figures, interval in cells
        ]
        return "\n".join([*map(say, self._heading()), *lines, *map(say, self._verdict())])

    def _repr_html_(self) -> str:
        head, *cells = self._cells()
        reach = 2.1 * reach_of(self)
        rows = "".join(
            f'<tr><td style="text-align:left">{title}</td><td>{first}</td><td>{second}</td>'
            f"<td><b>{difference}</b></td><td>{interval}</td>"
            f"{interval_bar(0.5, *(min(1, max(0, 0.5 + x / reach)) for x in row.in_spreads()))}</tr>"
            for (title, first, second, difference, interval), row in zip(
                cells, self._rows.values(), strict=True
            )
        )
        heads = "".join(f"<th>{text}</th>" for text in head)
        above, below = (
            "".join(f"<div>{escape(say(line))}</div>" for line in lines)
            for lines in (self._heading(), self._verdict())
        )
        table = f'<table style="margin:4px 0"><thead><tr>{heads}</tr></thead><tbody>{rows}</tbody></table>'
        return f"<div>{above}{table}{below}</div>"


def reach_of(comparison: Comparison) -> float:
    """Returns how far from zero a picture of the differences must reach, in standard deviations."""
    ends = (abs(x) for row in comparison._rows.values() for x in row.in_spreads() if math.isfinite(x))
    return max(0.1, *ends)


def compare(
    first: Rules | str,
    second: Rules | str,
    bots: Bots = "greedy",
    *,
    games: float = 1000,
    seed: int | None = None,
    starter: int | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Play two sets of rules on the same deal numbers, and measure what the second changes.

    The figures are the length, the starter's share of wins, the cards left to the losers and the share of forced
    moves. Each difference has a 95% interval. The other arguments are those of ``simulate``.

    >>> variant = hn.Rules.preset("quick", house_rules=["stock-first"])
    >>> comparison = hn.compare("quick", variant, games=100, seed=1)
    >>> comparison.difference("forced_moves").low > 0
    True
    """
    seed = checked_seed(seed)
    plans = [make_plan(rules, bots, seed, starter, rotate=False) for rules in (first, second)]
    games = min(plan.checked_count("games", games) for plan in plans)
    before = Results(plans[0], run(plans[0], games, jobs, progress), games)
    if before.partial:  # no deal has been played under both sets of rules
        raise KeyboardInterrupt
    return Comparison(before, Results(plans[1], run(plans[1], games, jobs, progress), games), progress)
