"""The legal moves of the hatred style by their index, for games that are stepped one move at a time."""

from typing import Any

import numpy as np

from hatred_nb.fast.hatred.kernels import turn
from hatred_nb.fast.hatred.layout import END, TAKE_PILE, TAKE_STOCK
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.layout import Record


@compiled
def pile_size(table: Record, seat: Any) -> Any:
    return np.int64(table.pile_end[seat]) - np.int64(table.pile[seat])


@compiled
def count_moves(table: Record) -> Any:
    if table.hand[table.seat] & turn.fitting(table):
        return turn.count_plays(table) + table.has_played
    may_take = not (table.has_played | table.has_taken)
    return 2 if may_take and pile_size(table, table.seat) and table.stock < table.stock_end else 1


@compiled
def nth_move(table: Record, n: Any) -> Any:
    """The move at this index of the legal moves."""
    ranks = table.hand[table.seat] & turn.fitting(table)
    if ranks:
        return turn.nth_play(table, ranks, n) if n == 0 or n < turn.count_plays(table) else END
    if table.has_played | table.has_taken:
        return END
    if n == 0 and pile_size(table, table.seat):
        return TAKE_PILE
    return TAKE_STOCK if table.stock < table.stock_end else END
