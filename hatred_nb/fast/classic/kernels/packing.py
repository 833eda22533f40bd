"""Packs cards into one integer with four bits to a field, for the planner.

A hand counts each rank, the centre counts the piles with each top, and a side pile lists its cards from the
top.
"""

from typing import Any

import numpy as np

from hatred_nb.fast.classic.kernels.turn import is_wild
from hatred_nb.fast.classic.layout import WILD
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.layout import Record

ONES = 0x0111_1111_1111_1111  # a packed value with 1 in each field
MAX_OF_A_RANK = 15
_DEEPEST = 14  # how many of a side pile's cards are packed, which leaves room for a discard


@compiled
def one_of(rank: Any) -> Any:
    """Returns the packed count of one card of this rank, to add to a count or subtract from it."""
    return 1 << 4 * rank


@compiled
def how_many(counts: Any, rank: Any) -> Any:
    return counts >> 4 * rank & 15


@compiled
def top_of(side: Any) -> Any:
    """Returns a side pile's top rank, or 0 if it is empty."""
    return side & 15


@compiled
def under_top(side: Any) -> Any:
    return side >> 4


@compiled
def covered_by(side: Any, rank: Any) -> Any:
    return side << 4 | rank


@compiled
def nonzero_fields(fields: Any) -> Any:
    """Returns the lowest bit of each four-bit field that is not zero."""
    return (fields | fields >> 1 | fields >> 2 | fields >> 3) & ONES


@compiled
def mask_of(counts: Any) -> Any:
    """Returns a mask with a bit for each four-bit count that is not zero."""
    bits = nonzero_fields(counts)
    bits = (bits | bits >> 3) & 0x0303_0303_0303_0303
    bits = (bits | bits >> 6) & 0x000F_000F_000F_000F
    bits = (bits | bits >> 12) & 0x0000_00FF_0000_00FF
    return (bits | bits >> 24) & 0xFFFF


@compiled
def size_of(counts: Any) -> Any:
    return counts * ONES >> 56 & 15


@compiled
def plan_rank(rank: Any) -> Any:
    """Returns the rank as plans hold it: WILD for any wild card."""
    return WILD if is_wild(rank) else np.int64(rank)


@compiled
def packed_side(table: Record, seat: Any, side: Any) -> Any:
    size, cards = table.side_sizes[seat, side], 0
    for index in range(max(0, size - _DEEPEST), size):
        cards = covered_by(cards, plan_rank(table.sides[seat, side, index]))
    return cards
