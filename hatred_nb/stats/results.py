"""The games of a simulation."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from hatred_nb.arguments import as_int
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.game import Game
from hatred_nb.engine.records.rules_text import write_rules
from hatred_nb.engine.rules import Rules
from hatred_nb.fast.layout import NOBODY, Array
from hatred_nb.i18n import HatredError, Phrase, msg
from hatred_nb.i18n.numerals import Numeral, games_count
from hatred_nb.stats import figures, starting
from hatred_nb.stats.csv_files import Target, as_text, open_csv, write_csv
from hatred_nb.stats.estimates import Estimate, estimate_of
from hatred_nb.stats.figures import Figure, Series
from hatred_nb.stats.plan import Plan, distinct
from hatred_nb.stats.playing import Played, open_row
from hatred_nb.stats.report import Report, notes_on

if TYPE_CHECKING:
    from pandas import DataFrame

_CSV_ROWS = 100_000
_MOST_FRAME_ROWS = 50_000_000  # about 3 GB


class Results:
    """What ``hn.simulate`` gives: a row for each game. ``len`` counts them."""

    def __init__(self, plan: Plan, played: Played, deals: int) -> None:
        self._plan = plan
        self._outcomes, self._records = played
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
        return int(figures.column(self._outcomes, "drawn").sum())

    def __len__(self) -> int:
        return len(self._outcomes)

    def game(self, row: int) -> Game:
        """The finished game of a row, with all its moves."""
        return open_row(
            self._plan, whole_number("row", as_int(row), -len(self), len(self) - 1) % len(self), self._records
        )

    def estimate(self, figure: Figure) -> Estimate:
        """The mean of a figure, with its 95% interval.

        A figure is "turns", "moves", "cards_left", "blocked", "stuck", "drawn", "starter_wins" or
        "first_bot_wins"; or a value for each game, such as ``frame.turns > 120``; or a function that makes
        those from the frame.
        """
        series = self._series(figure)
        return estimate_of(series.by_deal(self._plan.legs), series.is_share)

    def to_frame(self) -> "DataFrame":
        """A pandas table with a row for each game. In a draw the ``winner`` is -1."""
        if len(self) > _MOST_FRAME_ROWS:
            cause = msg("A frame holds at most {most} games.", most=Numeral(_MOST_FRAME_ROWS))
        else:
            try:
                return self._frame(0, len(self), self._plan.labels)
            except MemoryError:
                cause = msg("There is too little memory for a frame of these games.")
        raise HatredError(
            msg(
                '{cause} Play fewer, or use estimate("turns") or to_csv("games.csv"), which need no frame.',
                cause=cause,
            )
        )

    def to_csv(self, target: Target) -> None:
        """Write that table to a path or an open file. If writing fails, a file at the path stays as it was."""
        labels = distinct(map(as_text, self._plan.labels))
        if isinstance(target, str | os.PathLike):
            with open_csv(target, "".join(labels).isascii()) as file:
                return self.to_csv(file)
        for first in range(0, len(self), _CSV_ROWS):
            write_csv(self._frame(first, min(first + _CSV_ROWS, len(self)), labels), target, first == 0)
        return None

    def _frame(self, first: int, stop: int, labels: Sequence[str]) -> "DataFrame":
        import pandas as pd

        plan, rows, outcomes = self._plan, np.arange(first, stop), self._outcomes[first:stop]
        first_seat = (rows % plan.legs + plan.shift) % self.rules.players
        winner = outcomes["winner"].astype(np.int64)
        bot = np.where(winner == NOBODY, -1, (winner - first_seat) % self.rules.players)
        columns = {
            "deal": plan.deals(rows).view(np.int64),
            **({"first_bot_seat": first_seat} if plan.legs > 1 else {}),
            "starter": outcomes["starter"].astype(np.int64),
            "winner": winner,
            "winning_bot": pd.Categorical.from_codes(bot, list(labels)),
            **{name: outcomes[name].astype(np.int64) for name in ("turns", "moves", "cards_left")},
            **{name: figures.column(outcomes, name).copy() for name in figures.MISHAPS[self.rules.style]},
            "bot_seed": plan.bot_seeds(rows).view(np.int64),
        }
        return pd.DataFrame(columns, copy=False)

    def _series(self, figure: Figure) -> Series:
        if isinstance(figure, str):
            return figures.named_series(figure, self._plan, self._outcomes)
        return figures.given_series(figure(self.to_frame()) if callable(figure) else figure, len(self))

    def _scores(self, seats: Array | int) -> Array:
        """For each deal, the share of its games won from these seats."""
        scores = figures.scores(self._outcomes, seats, self.rules.players)
        return Series(scores, True, msg("Games won")).by_deal(self._plan.legs)

    def _seat_rate(self, seats: Array | int) -> Estimate:
        return estimate_of(self._scores(seats), True)

    def _bot_rate(self, bot: int) -> Estimate:
        return self._seat_rate(figures.seats_of(self._plan, bot, len(self)))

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
        mishaps = [x for x in figures.MISHAPS[self.rules.style] if figures.column(self._outcomes, x).any()]
        names = ["starter_wins", "turns", *mishaps]
        others = [(msg(figures.TITLES[name]), self.estimate(name)) for name in names]
        caveats = starting.caveats(self._plan, self.estimate("starter_wins"))
        return Report(self._heading(), seats + others, caveats + notes_on(self.draws, self.partial))

    def __repr__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()
