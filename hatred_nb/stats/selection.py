"""Which games go into a table."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from hatred_nb.arguments import as_int
from hatred_nb.fast.layout import Array
from hatred_nb.i18n import HatredError, msg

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
