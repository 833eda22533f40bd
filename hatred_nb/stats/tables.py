"""Builds a simulation's pandas tables, with a row for each game, turn or move, within the free memory."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np

from hatred_nb.arguments import as_int
from hatred_nb.engine.cards import ACE, JOKER, KING
from hatred_nb.engine.game import moments
from hatred_nb.engine.rules import Rules, traits_of, without_house_rules
from hatred_nb.fast import GREEDY
from hatred_nb.fast.layout import NOBODY, Array
from hatred_nb.fast.replay import slot
from hatred_nb.i18n import HatredError, either, msg, quoted
from hatred_nb.i18n.numerals import Numeral
from hatred_nb.progress_bar import Progress
from hatred_nb.stats import estimates
from hatred_nb.stats.plan import Plan
from hatred_nb.stats.runner import PlayedGames, open_row, recorded_moves

# A container, such as Binder's, may be allowed far less than its machine has.
_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))
_IN_A_BROWSER = 1_000_000_000  # a page cannot ask, and WebAssembly has 4 GB at most


def free_memory() -> int:
    """Returns the free memory in bytes."""
    if sys.platform == "emscripten":
        return _IN_A_BROWSER
    import psutil

    free: int = psutil.virtual_memory().available
    for limit in _LIMITS:
        with suppress(OSError, ValueError):  # there is no such file, or it says "max"
            free = min(free, int(limit.read_text()) - psutil.Process().memory_info().rss)
    return max(0, free)


def max_table_bytes() -> int:
    """Returns half of the free memory, since almost any work on a table copies it."""
    return free_memory() // 2


# How many of the first games, or their rows, or a truth value for each game. None is all of them.
Selection = float | Iterable[int] | Iterable[bool] | None
Rows = range | Array  # a range takes no memory, however many games there are


def selected_rows(games: Any, count: int) -> Rows:
    if games is None:
        return range(count)
    if not isinstance(games, Iterable):
        games = as_int(games)
        if not isinstance(games, bool) and hasattr(games, "__index__") and games >= 1:
            return range(min(int(games), count))
    elif not isinstance(games, str | bytes):
        given = _as_array(games, count)
        if given.dtype == bool and given.shape == (count,):
            return np.flatnonzero(given)
        if given.shape == (0,):
            return range(0)
        if given.ndim == 1 and given.dtype.kind in "iu" and -count <= given.min() and given.max() < count:
            return given.astype(np.int64) % count
    raise HatredError(
        msg(
            "games must be a number of games, or a list of rows from 0 to {last}, or a truth value for each game.",
            last=count - 1,
        )
    )


def _as_array(games: Any, count: int) -> Array:
    if isinstance(games, range) and games and max(abs(games[0]), abs(games[-1])) > count:
        return np.array([count])  # out of range, and perhaps too long to list
    try:
        return np.asarray(games if hasattr(games, "dtype") else list(games))
    except (TypeError, ValueError):  # lists of unequal lengths, or an array of no dimension
        return np.array(None)


def as_index(rows: Rows) -> Any:
    return slice(rows.start, rows.stop) if isinstance(rows, range) else rows


def as_array(rows: Rows) -> Array:
    return np.arange(rows.start, rows.stop) if isinstance(rows, range) else rows


TRUTH_VALUES = ("has_played", "has_taken", "blocked")
_OF_STYLE = {"hatred": ("passes", "blocked"), "classic": ("set_aside_size", "passes")}
_WITHIN_TURN = {"hatred": ("has_played", "has_taken"), "classic": ("has_played",)}


def columns_for(rules: Rules, every_move: bool, hidden: bool) -> dict[str, int]:
    """Returns the columns that describe the position, in a table by turn or by move."""
    columns = dict(_named("turn", "moves_made", "seat", "move", "choices"))
    for after in range(rules.players):
        columns.update((_whose(after) + name, place) for name, place in _open_cards(rules, after))
    columns.update((f"centre_{place + 1}", slot("centre", place)) for place in range(rules.centre_piles))
    columns.update(_named("stock_size", *_OF_STYLE[rules.style], *_WITHIN_TURN[rules.style] * every_move))
    columns.update(_hand(rules, 0))
    if hidden:
        columns.update((f"hidden_{name}", place) for name, place in _hidden_cards(rules))
    return columns


def _named(*fields: str) -> Iterator[tuple[str, int]]:
    return ((field, slot(field)) for field in fields)


def _whose(after: int) -> str:
    """Returns the prefix of a column's name, for the seat that plays ``after`` turns later than the one to move."""
    return f"other{after}_" if after > 1 else "other_" * after


def _open_cards(rules: Rules, after: int) -> Iterator[tuple[str, int]]:
    for field in ("hand_size", "pile_size", "pile_top"):
        yield field, slot(field, after)
    for side in range(traits_of(rules).side_piles):
        yield f"side_{side + 1}_size", slot("side_size", after, side)
        yield f"side_{side + 1}_top", slot("side_top", after, side)


def _hand(rules: Rules, after: int) -> Iterator[tuple[str, int]]:
    for rank in range(ACE, KING + 1):
        yield f"{_whose(after)}holds_{rank}", slot("holds", after, rank)
    if rules.jokers:
        yield f"{_whose(after)}holds_joker", slot("holds", after, JOKER)


def _hidden_cards(rules: Rules) -> Iterator[tuple[str, int]]:
    yield from _named("stock_top")
    for after in range(rules.players):
        yield f"{_whose(after)}pile_second", slot("pile_second", after)
    for after in range(1, rules.players):
        yield from _hand(rules, after)


if TYPE_CHECKING:
    from pandas import DataFrame

By = Literal["game", "turn", "move"]

_MAX_GAME_ROWS = 50_000_000  # about 3 GB
_BATCH_ROWS = 100_000  # a fraction of a second's work, so that Ctrl-C acts quickly
# The bytes that a row takes while its table is made: by game in all, and otherwise beside its columns from a sight.
_GAME_ROW_BYTES, _OTHER_BYTES = 90, 30


class TableBuilder:
    """Builds one kind of table from some games."""

    def __init__(self, plan: Plan, played: PlayedGames, by: By, hidden: bool) -> None:
        if not isinstance(by, str) or by not in get_args(By):
            raise _not_one_of("by", get_args(By), by)
        if not isinstance(hidden, bool | np.bool_):
            raise _not_one_of("hidden", (True, False), hidden)
        self._plan, self._played, self._by = plan, played, by
        self._slots = {} if by == "game" else columns_for(plan.rules, by == "move", hidden)

    def whole(self, games: Rows, progress: Progress) -> "DataFrame":
        """Returns the table as one frame, or raises if it would not fit in memory."""
        length = self._length(games)
        needed = length * (_GAME_ROW_BYTES if self._by == "game" else 4 * len(self._slots) + _OTHER_BYTES)
        room = max_table_bytes()
        if self._by == "game" and len(games) > _MAX_GAME_ROWS:
            cause = msg("A frame holds at most {most} games.", most=Numeral(_MAX_GAME_ROWS))
            fitting = min(_MAX_GAME_ROWS, len(games) * room // needed)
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
        """Yields the table in pieces. There is always at least one, so that an empty table has its heading."""
        size = max(1, _BATCH_ROWS * len(games) // max(1, self._length(games)))
        return (games[first : first + size] for first in range(0, max(1, len(games)), size))

    def frame(self, games: Rows, labels: Sequence[str], progress: Progress) -> "DataFrame":
        import pandas as pd

        if self._by != "game":
            return pd.DataFrame(self._by_decision(games, labels, progress), copy=False)
        index = pd.RangeIndex(games.start, games.stop) if isinstance(games, range) else games
        return pd.DataFrame(self._by_game(games, labels), index, copy=False)

    def _length(self, games: Rows) -> int:
        """Returns an upper bound on the rows. A turn in which a bot lost by a fault may have no row."""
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
            **{name: estimates.column(outcomes, name).copy() for name in estimates.MISHAPS[plan.rules.style]},
            "bot_seed": plan.bot_seeds(rows).view(np.int64),
        }

    def _by_decision(self, games: Rows, labels: Sequence[str], progress: Progress) -> dict[str, Any]:
        import pandas as pd

        def for_each_row(values: Array) -> Array:
            return values.astype(np.int32).repeat(lengths)

        columns, lengths = self._replayed(games, self._slots, progress)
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

    def forced_moves(self, progress: Progress) -> Array:
        """Returns how many of each game's moves were the only legal one. The table must be by move."""
        counts = []
        for batch in self.batches(range(len(self._played.outcomes))):
            (choices,), lengths = self._replayed(batch, {"choices": self._slots["choices"]}, progress)
            counts.append(np.add.reduceat(choices == 1, lengths.cumsum() - lengths, dtype=np.int64))
        return np.concatenate(counts)

    def _choices_under_house_rules(self, row: int) -> list[int]:
        before_moves = moments(open_row(self._plan, row, self._played.records))[:-1]
        if self._by == "turn":
            before_moves = [next(turn) for _, turn in groupby(before_moves, lambda each: each.position.turn)]
        return [len(moment.legal_moves) for moment in before_moves]

    def _replayed(self, games: Rows, named_slots: dict[str, int], progress: Progress) -> tuple[Array, Array]:
        """A column for each slot, and how many rows each game has in them.

        Compiled code replays the games by the plain rules, so the engine counts the choices that house rules left.
        """
        from hatred_nb.fast.replay import GamesToReplay
        from hatred_nb.fast.styles import compiled_for

        plan, records = self._plan, self._played.records
        replayer, slots = compiled_for(plan.rules).replayer, np.array([*named_slots.values()], np.int64)
        columns, done = np.empty((len(slots), self._length(games)), np.int32), 0
        policies = plan.policies
        if policies is None or not plan.bots:  # then there are records, and no policy is asked
            policies = np.full(plan.rules.players, GREEDY, np.uint8)
        seatings = np.array([policies[plan.seating(leg)] for leg in range(plan.legs)])
        replayer.kernel.load(progress.compiling)
        plain_rules, lengths = without_house_rules(plan.rules), []
        for batch in self.batches(games):
            rows = as_array(batch)
            scripts = [recorded_moves(records[row]) for row in rows] if records else []
            seated, moves = seatings[rows % plan.legs], self._played.outcomes["moves"][rows]
            some = GamesToReplay(
                plain_rules, plan.deals(rows), plan.bot_seeds(rows), plan.starter, seated, scripts, moves
            )
            lengths.append(replayer.note(some, self._by == "move", slots, columns, done))
            if plan.rules.house_rules:
                choices = [count for row in rows.tolist() for count in self._choices_under_house_rules(row)]
                columns[[*named_slots].index("choices"), done : done + len(choices)] = choices
            done += int(lengths[-1].sum())
            progress.advance(len(batch))
        return columns[:, :done], np.concatenate(lengths).astype(np.intp)  # which has 32 bits in a browser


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
