"""The *target* is the top of a pile, and the *path* is the ranks to be played before it fits."""

from typing import Any

from hatred_nb.engine.cards import ACE, QUEEN
from hatred_nb.fast.classic.kernels.packing import how_many, mask_of, plain, top_of, under_top
from hatred_nb.fast.classic.kernels.turn import pile_top
from hatred_nb.fast.classic.layout import WILD
from hatred_nb.fast.kernels.bits import count, has, highest
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.layout import Record


@compiled
def rival_of(table: Record) -> Any:
    """The next player, who is the first to gain by what a turn leaves."""
    return table.seat + 1 if table.seat + 1 < table.players else 0


@compiled
def target_of(table: Record, seat: Any) -> Any:
    """0 for a wild card, which needs no path."""
    return plain(pile_top(table, seat)) % WILD


@compiled
def distance(rank: Any, target: Any) -> Any:
    """How far up the target is, since after the queen comes the ace again."""
    return target - rank + QUEEN * (target < rank)


@compiled
def path_to(table: Record, tops: Any, target: Any) -> Any:
    """The shortest path, as a mask. ``tops`` is a mask of the centre's, with bit 0 for an empty place."""
    if not target or tops & 1 & (table.any_start | (target == ACE)):
        return 0
    lower = tops & (1 << target) - 1
    if table.any_higher:
        return 0 if lower >> 1 else (~tops & 1) << QUEEN | (not table.any_start and target != ACE) << ACE
    to_queen = (2 << QUEEN) - (2 << highest(tops))
    direct = (1 << target) - (2 << highest(lower)) if lower else to_queen | (1 << target) - 2
    return to_queen if table.any_start and count(to_queen) < count(direct) else direct


@compiled
def reach(cards: Any, side: Any, path: Any, target: Any) -> Any:
    """The ranks of a path that a side pile gives up in their order. A wild card sets a bit of its own."""
    found, last = 0, QUEEN
    while True:
        rank = top_of(cards)
        if rank == WILD:
            found |= 1 << WILD + side
        elif has(path, rank) and distance(rank, target) < last:
            found, last = found | 1 << rank, distance(rank, target)
        else:
            return found
        cards = under_top(cards)


@compiled
def lacking(path: Any, within_reach: Any, hand: Any) -> Any:
    """How many cards of a path are not to be had, and how many wild cards there are to stand for them."""
    return count(path & ~(within_reach | mask_of(hand))), count(within_reach >> WILD) + how_many(hand, WILD)
