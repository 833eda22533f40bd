"""The tables of a simulation: a row for each game, each turn or each move."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np

from hatred_nb.fast import GREEDY
from hatred_nb.fast.layout import NOBODY, Array
from hatred_nb.i18n import HatredError, either, msg, quoted
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.progress import Progress
from hatred_nb.stats import figures, memory
from hatred_nb.stats.columns import TRUTH_VALUES, columns_for
from hatred_nb.stats.plan import Plan
from hatred_nb.stats.playing import Played, recorded_moves
from hatred_nb.stats.selection import Rows, as_array, as_index

if TYPE_CHECKING:
    from pandas import DataFrame

By = Literal["game", "turn", "move"]

_MOST_GAME_ROWS = 50_000_000  # about 3 GB
_BATCH_ROWS = 100_000  # a fraction of a second, so that an interrupt is heard
# The bytes that a row takes while its table is made: by game in all, and otherwise beside its columns from a sight.
_GAME_ROW_BYTES, _OTHER_BYTES = 90, 30


class Tabulator:
    """Makes one kind of table of some games."""

    def __init__(self, plan: Plan, played: Played, by: By, hidden: bool) -> None:
        if not isinstance(by, str) or by not in get_args(By):
            raise _not_one_of("by", get_args(By), by)
        if not isinstance(hidden, bool | np.bool_):
            raise _not_one_of("hidden", (True, False), hidden)
        self._plan, self._played, self._by = plan, played, by
        self._slots = {} if by == "game" else columns_for(plan.rules, by == "move", hidden)

    def whole(self, games: Rows, progress: Progress) -> "DataFrame":
        """One frame, unless it would not fit."""
        length = self._length(games)
        needed = length * (_GAME_ROW_BYTES if self._by == "game" else 4 * len(self._slots) + _OTHER_BYTES)
        room = memory.room_for_a_table()
        if self._by == "game" and len(games) > _MOST_GAME_ROWS:
            cause = msg("A frame holds at most {most} games.", most=Numeral(_MOST_GAME_ROWS))
            fitting = min(_MOST_GAME_ROWS, len(games) * room // needed)
        elif needed > room:
            cause = msg(
                "This table would take {needed} MB, which is more than half of the free memory.",
                needed=Numeral(needed / 1e6),
            )
            fitting = len(games) * room // needed
        else:
            try:
                return self.frame(games, self._plan.labels, progress)
            except MemoryError:
                cause = msg("There is too little memory for a frame of these games.")
                fitting = len(games) // 10
        fewer = f'to_frame(by="{self._by}", games={_rounded_down(fitting * 9 // 10):_})'
        whole = f'to_csv("{self._by}s.csv", by="{self._by}")'
        raise HatredError(
            msg(
                "{cause} Take fewer games, as in {fewer}. Or use {whole} or {estimate}, which need no frame.",
                cause=cause,
                fewer=fewer,
                whole=whole,
                estimate='estimate("turns")',
            )
        )

    def batches(self, games: Rows) -> Iterator[Rows]:
        """There is always one, so that even a table of no games has its heading."""
        size = max(1, _BATCH_ROWS * len(games) // max(1, self._length(games)))
        return (games[first : first + size] for first in range(0, max(1, len(games)), size))

    def frame(self, games: Rows, labels: Sequence[str], progress: Progress) -> "DataFrame":
        import pandas as pd

        if self._by != "game":
            return pd.DataFrame(self._by_decision(games, labels, progress), copy=False)
        index = pd.RangeIndex(games.start, games.stop) if isinstance(games, range) else games
        return pd.DataFrame(self._by_game(games, labels), index, copy=False)

    def _length(self, games: Rows) -> int:
        """At most: a turn in which a bot lost by a fault may have no move, and so no row."""
        if self._by == "game":
            return len(games)
        return int(self._played.outcomes[f"{self._by}s"][as_index(games)].sum(dtype=np.int64))

    def _first_bot_seats(self, rows: Array) -> Array:
        seats: Array = (rows % self._plan.legs + self._plan.shift) % self._plan.rules.players
        return seats

    def _by_game(self, games: Rows, labels: Sequence[str]) -> dict[str, Any]:
        import pandas as pd

        plan, rows, outcomes = self._plan, as_array(games), self._played.outcomes[as_index(games)]
        first_seat = self._first_bot_seats(rows)
        winner = outcomes["winner"].astype(np.int64)
        bot = np.where(winner == NOBODY, -1, (winner - first_seat) % plan.rules.players)
        return {
            "deal": plan.deals(rows).view(np.int64),
            **({"first_bot_seat": first_seat} if plan.legs > 1 else {}),
            "starter": outcomes["starter"].astype(np.int64),
            "winner": winner,
            "winning_bot": pd.Categorical.from_codes(bot, list(labels)),
            **{name: outcomes[name].astype(np.int64) for name in ("turns", "moves", "cards_left")},
            **{name: figures.column(outcomes, name).copy() for name in figures.MISHAPS[plan.rules.style]},
            "bot_seed": plan.bot_seeds(rows).view(np.int64),
        }

    def _by_decision(self, games: Rows, labels: Sequence[str], progress: Progress) -> dict[str, Any]:
        import pandas as pd

        def for_each_row(values: Array) -> Array:
            return values.astype(np.int32).repeat(lengths)

        columns, lengths = self._replayed(games, progress)
        rows, seen = as_array(games), dict(zip(self._slots, columns, strict=True))
        seen |= {name: seen[name].astype(bool) for name in TRUTH_VALUES if name in seen}
        winner, seat = for_each_row(self._played.outcomes["winner"][rows]), seen["seat"]
        bot = (seat - for_each_row(self._first_bot_seats(rows))) % self._plan.rules.players
        return {
            "game": for_each_row(rows),
            **{name: seen.pop(name) for name in ("turn", "moves_made", "seat")},
            "bot": pd.Categorical.from_codes(bot, list(labels)),
            **seen,
            "move": _as_text(seen["move"]),
            "winner": winner,
            "won": winner == seat,
        }

    def _replayed(self, games: Rows, progress: Progress) -> tuple[Array, Array]:
        """A column for each slot, and how many rows each game has in them."""
        from hatred_nb.fast.replay import GamesToReplay
        from hatred_nb.fast.styles import compiled_for

        plan, records = self._plan, self._played.records
        replayer, slots = compiled_for(plan.rules).replayer, np.array([*self._slots.values()], np.int64)
        columns, done = np.empty((len(slots), self._length(games)), np.int32), 0
        policies = plan.policies
        if policies is None or not plan.bots:  # then there are records, and no policy is asked
            policies = np.full(plan.rules.players, GREEDY, np.uint8)
        seatings = np.array([policies[plan.seating(leg)] for leg in range(plan.legs)])
        replayer.kernel.load(progress.compiling)
        lengths = []
        for batch in self.batches(games):
            rows = as_array(batch)
            scripts = [recorded_moves(records[row]) for row in rows] if records else []
            seated, moves = seatings[rows % plan.legs], self._played.outcomes["moves"][rows]
            some = GamesToReplay(
                plan.rules, plan.deals(rows), plan.bot_seeds(rows), plan.starter, seated, scripts, moves
            )
            lengths.append(replayer.note(some, self._by == "move", slots, columns, done))
            done += int(lengths[-1].sum())
            progress.advance(len(batch))
        return columns[:, :done], np.concatenate(lengths)


def _not_one_of(name: str, allowed: Sequence[object], given: object) -> HatredError:
    choices, value = either(map(repr, allowed)), quoted(repr(given))
    return HatredError(msg("{name} must be {allowed}, not {value}.", name=name, allowed=choices, value=value))


def _as_text(written: Array) -> Any:
    """The moves as a categorical column of their notation."""
    import pandas as pd

    from hatred_nb.fast.replay import move_from

    occurs = np.zeros(written.max(initial=0) + 1, bool)
    occurs[written] = True
    codes = (occurs.cumsum() - 1).astype(np.int16)
    names = [str(move_from(code)) for code in np.flatnonzero(occurs).tolist()]
    return pd.Categorical.from_codes(codes[written], names)


def _rounded_down(number: int) -> int:
    """To one significant digit, and at least 1."""
    unit: int = 10 ** (len(str(number)) - 1)
    return max(1, number // unit * unit)
