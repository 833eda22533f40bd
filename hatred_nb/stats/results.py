"""The results of a simulation, and their summary as text and as HTML, in which names are escaped."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hatred_nb.arguments import as_int
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import Rules, write_rules
from hatred_nb.fast.layout import Array
from hatred_nb.i18n import Phrase, msg, say
from hatred_nb.i18n.numerals import draws_count, games_count
from hatred_nb.progress_bar import Progress
from hatred_nb.stats import estimates, starting
from hatred_nb.stats.csv_files import Target, rows_of, write_csv
from hatred_nb.stats.estimates import Estimate, Figure, Series, Subgroup, estimate_of
from hatred_nb.stats.plan import Plan
from hatred_nb.stats.runner import PlayedGames, open_row
from hatred_nb.stats.tables import By, Selection, TableBuilder, selected_rows


def notes_on(draws: int, partial: bool) -> list[Phrase]:
    """Returns the notes under a table of wins: on draws, and on an interrupted run."""
    shared = msg("The wins include {draws}, shared equally among the players.", draws=draws_count(draws))
    return [*[shared] * bool(draws), *[msg("Partial: interrupted before the end.")] * partial]


class Report(NamedTuple):
    heading: Phrase
    rows: Sequence[tuple[Phrase | str, Estimate]]
    notes: Sequence[Phrase] = ()
    fair: float | None = None  # if given, each row is drawn against this share

    def text(self) -> str:
        cells = [(say(label), say(x, form="value"), say(x, form="interval")) for label, x in self.rows]
        if cells:
            cells.insert(0, ("", "", say(msg("95% interval"))))
        first, second = (max((len(row[column]) for row in cells), default=0) for column in (0, 1))
        lines = [f"  {label:<{first}}  {value:>{second}}  {interval}" for label, value, interval in cells]
        return "\n".join([say(self.heading), *lines, *map(say, self.notes)])

    def html(self) -> str:
        left = 'style="text-align:left"'
        rows = "".join(
            f"<tr><td {left}>{escape(say(label))}</td><td><b>{say(x, form='value')}</b></td>"
            f"<td {left}>{say(x, form='interval')}</td>{self._bar(x)}</tr>"
            for label, x in self.rows
        )
        head = f"<tr><td></td><td></td><th {left}>{say(msg('95% interval'))}</th></tr>"
        table = (
            f'<table style="margin:4px 0"><thead>{head}</thead><tbody>{rows}</tbody></table>' if rows else ""
        )
        notes = "".join(f"<div>{escape(say(note))}</div>" for note in self.notes)
        return f"<div><div>{escape(say(self.heading))}</div>{table}{notes}</div>"

    def _bar(self, x: Estimate) -> str:
        return "" if self.fair is None else interval_bar(self.fair, x.value, x.low, x.high)


def interval_bar(mark: float, value: float, low: float, high: float) -> str:
    """Returns a table cell that draws an interval against a mark, on a scale from 0 to 1.

    It is drawn with spans, since a notebook that is not yet trusted loses inline SVG.
    """
    marks = (
        ("0", "100%", "7px", "2px", "#8884"),
        (f"{mark:.1%}", "1px", "0", "16px", "#888"),
        (f"{low:.1%}", f"{high - low:.1%}", "4px", "8px", "#56b4e9"),
        (f"{max(0, value - 0.005):.1%}", "2px", "2px", "12px", "#0072b2"),
    )
    spans = "".join(
        f'<span style="position:absolute;left:{left};width:{width};top:{top};height:{height};background:{colour}"></span>'
        for left, width, top, height, colour in marks
    )
    return f'<td><div style="position:relative;width:200px;height:16px">{spans}</div></td>'


if TYPE_CHECKING:
    from pandas import DataFrame


class Results:
    """What ``hn.simulate`` gives: a row for each game. ``len`` counts them."""

    def __init__(self, plan: Plan, played: PlayedGames, deals: int) -> None:
        self._plan = plan
        self._outcomes, self._records, self._forced = played
        self._asked = deals * plan.legs

    @property
    def rules(self) -> Rules:
        return self._plan.rules

    @property
    def bots(self) -> tuple[str, ...]:
        """The bots' names."""
        return self._plan.names

    @property
    def seed(self) -> int:
        """The seed that repeats these games, whether it was given or drawn."""
        return self._plan.seed

    @property
    def partial(self) -> bool:
        """Whether an interrupt left some games unplayed."""
        return len(self) < self._asked

    @property
    def draws(self) -> int:
        """How many games were drawn. In every share of wins, each counts as an equal part for each player."""
        return int(estimates.column(self._outcomes, "drawn").sum())

    def __len__(self) -> int:
        return len(self._outcomes)

    def game(self, row: int) -> Game:
        """The finished game of a row, with all its moves."""
        return open_row(
            self._plan, whole_number("row", as_int(row), -len(self), len(self) - 1) % len(self), self._records
        )

    def estimate(self, figure: Figure, *, where: Subgroup | None = None) -> Estimate:
        """The mean of a figure, with its 95% interval.

        A figure is "turns", "moves", "cards_left", "blocked", "stuck", "drawn", "starter_wins" or
        "first_bot_wins"; or a value for each game, such as ``frame.turns > 120``; or a function that makes
        those from the frame. ``where`` keeps only some games: it is a truth value for each, or such a function.

        >>> results = hn.simulate("quick", games=1000, seed=1)
        >>> results.estimate("starter_wins", where=lambda frame: frame.turns > 50).n < 1000
        True
        """
        series, legs = self._series(figure), self._plan.legs
        if where is None:
            return estimate_of(series.by_deal(legs), series.is_share)
        chosen = estimates.chosen_games(where(self.to_frame()) if callable(where) else where, len(self))
        return estimate_of(series.by_deal_where(legs, chosen), series.is_share)

    def to_frame(
        self, by: By = "game", *, games: Selection = None, hidden: bool = False, progress: bool = True
    ) -> "DataFrame":
        """A pandas table with a row for each "game", "turn" or "move". In a draw the ``winner`` is -1.

        A row by turn or by move has what the seat to move could see, and with ``hidden`` some cards that it
        could not. ``games`` selects the games: a number n for the first n, a list of rows, or a truth value for each game.
        """
        tabulator, rows = self._table_builder(by, hidden), selected_rows(games, len(self))
        with Progress(len(rows), progress and by != "game") as bar:
            return tabulator.whole(rows, bar)

    def to_csv(
        self,
        target: Target,
        by: By = "game",
        *,
        games: Selection = None,
        hidden: bool = False,
        progress: bool = True,
        lang: str = "en",
    ) -> None:
        """Write that table to a path or an open file. If writing fails, a file at the path stays as it was."""
        tabulator, rows, labels = (
            self._table_builder(by, hidden),
            selected_rows(games, len(self)),
            self._plan.labels,
        )
        with Progress(len(rows), progress and by != "game") as bar:
            frames = (tabulator.frame(batch, labels, bar) for batch in tabulator.batches(rows))
            write_csv(rows_of(frames), target, lang, is_ascii="".join(labels).isascii())

    def _table_builder(self, by: By, hidden: bool) -> TableBuilder:
        return TableBuilder(self._plan, PlayedGames(self._outcomes, self._records), by, hidden)

    def _forced_moves(self, progress: Progress) -> Array:
        """Returns how many of each game's moves were the only legal one."""
        if not self._forced:
            return self._table_builder("move", False).forced_moves(progress)
        progress.advance(len(self))
        return np.array(self._forced)

    def _series(self, figure: Figure) -> Series:
        if isinstance(figure, str):
            return estimates.named_series(figure, self._plan, self._outcomes)
        return estimates.given_series(figure(self.to_frame()) if callable(figure) else figure, len(self))

    def _scores(self, seats: Array | int) -> Array:
        """For each deal, the share of its games won from these seats."""
        scores = estimates.scores(self._outcomes, seats, self.rules.players)
        return Series(scores, True, msg("Games won")).by_deal(self._plan.legs)

    def _seat_rate(self, seats: Array | int) -> Estimate:
        return estimate_of(self._scores(seats), True)

    def _bot_rate(self, bot: int) -> Estimate:
        return self._seat_rate(estimates.seats_of(self._plan, bot, len(self)))

    def _size(self) -> Phrase:
        return games_count(len(self))

    def _heading(self) -> Phrase:
        return msg(
            "{size}; rules: {rules}; seed {seed}",
            size=self._size(),
            rules=write_rules(self.rules),
            seed=self.seed,
        )

    def _report(self) -> Report:
        seats = [
            (msg("Games won by seat {seat} ({name})", seat=seat, name=name), self._bot_rate(seat))
            for seat, name in enumerate(self.bots)
        ]
        mishaps = [
            x for x in estimates.MISHAPS[self.rules.style] if estimates.column(self._outcomes, x).any()
        ]
        names = ["starter_wins", "turns", *mishaps]
        others = [(msg(estimates.TITLES[name]), self.estimate(name)) for name in names]
        caveats = starting.caveats(self._plan, self.estimate("starter_wins"))
        return Report(self._heading(), seats + others, caveats + notes_on(self.draws, self.partial))

    def __repr__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()
