"""The games of a simulation."""

from typing import TYPE_CHECKING

from hatred_nb.arguments import as_int
from hatred_nb.engine.errors import whole_number
from hatred_nb.engine.game import Game
from hatred_nb.engine.rules import Rules, write_rules
from hatred_nb.fast.layout import Array
from hatred_nb.i18n import Phrase, msg
from hatred_nb.i18n.numerals import games_count
from hatred_nb.progress import Progress
from hatred_nb.stats import figures, starting
from hatred_nb.stats.csv_files import Target, rows_of, write_csv
from hatred_nb.stats.estimates import Estimate, estimate_of
from hatred_nb.stats.figures import Figure, Series
from hatred_nb.stats.plan import Plan
from hatred_nb.stats.playing import Played, open_row
from hatred_nb.stats.report import Report, notes_on
from hatred_nb.stats.selection import Selection, selected_rows
from hatred_nb.stats.tables import By, Tabulator

if TYPE_CHECKING:
    from pandas import DataFrame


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

    def to_frame(
        self, by: By = "game", *, games: Selection = None, hidden: bool = False, progress: bool = True
    ) -> "DataFrame":
        """A pandas table with a row for each "game", "turn" or "move". In a draw the ``winner`` is -1.

        A row by turn or by move has what the seat to move could see, and with ``hidden`` some cards that it
        could not. ``games`` takes the first so many games, or those of some rows, or those for which it is true.
        """
        tabulator, rows = self._tabulator(by, hidden), selected_rows(games, len(self))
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
            self._tabulator(by, hidden),
            selected_rows(games, len(self)),
            self._plan.labels,
        )
        with Progress(len(rows), progress and by != "game") as bar:
            frames = (tabulator.frame(batch, labels, bar) for batch in tabulator.batches(rows))
            write_csv(rows_of(frames), target, lang, is_ascii="".join(labels).isascii())

    def _tabulator(self, by: By, hidden: bool) -> Tabulator:
        return Tabulator(self._plan, Played(self._outcomes, self._records), by, hidden)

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
