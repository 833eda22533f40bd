"""Finds which case of each feature holds where a plan stops, and adds its row to the accumulator.

``classic/networks.py`` defines the features and their terms. Most ranks are given as a distance from a target
or from the centre.
"""

from typing import Any

import numpy as np
from numba import types
from numba.extending import overload

from hatred_nb.engine.cards import ACE, QUEEN
from hatred_nb.engine.classic import STUCK_ROUNDS
from hatred_nb.fast.classic import networks as f
from hatred_nb.fast.classic.kernels.packing import (
    ONES,
    how_many,
    mask_of,
    nonzero_fields,
    plan_rank,
    size_of,
    top_of,
    under_top,
)
from hatred_nb.fast.classic.kernels.turn import pile_top
from hatred_nb.fast.classic.layout import SIDES, WILD
from hatred_nb.fast.classic.networks import ENDED, TURNED_UP, Feature
from hatred_nb.fast.kernels.accumulator import plus_row
from hatred_nb.fast.kernels.bits import count, has, highest, lowest, without_lowest
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.kernels.deal import card_count
from hatred_nb.fast.layout import Record


@compiled
def rival_of(table: Record) -> Any:
    """Returns the next seat, which is the first to gain from what a turn leaves."""
    return table.seat + 1 if table.seat + 1 < table.players else 0


@compiled
def target_of(table: Record, seat: Any) -> Any:
    """Returns the rank of a seat's pile top, or 0 for a wild card, which needs no path."""
    return plan_rank(pile_top(table, seat)) % WILD


@compiled
def distance(rank: Any, target: Any) -> Any:
    """Returns how many ranks the target is above ``rank``. The ace follows the queen."""
    return target - rank + QUEEN * (target < rank)


@compiled
def path_to(table: Record, tops: Any, target: Any) -> Any:
    """Returns the shortest path as a mask. ``tops`` is a mask of the centre's tops, with bit 0 for an empty pile."""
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
    """Returns the ranks of a path that can be played from a side pile in order. A wild card sets a bit of its own."""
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
    """Returns how many cards of a path are missing, and how many wild cards could replace them."""
    return count(path & ~(within_reach | mask_of(hand))), count(within_reach >> WILD) + how_many(hand, WILD)


_IN_HAND, _ON_TOP, _SECOND = range(3)  # the places where a card can be
_RANKS = (2 << QUEEN) - (1 << ACE)


def _add_row(total: Any, rows: Any, row: Any) -> Any:
    """Appends the row's index to a list, for the trainer. With an accumulator, the overload below adds the row."""
    rows[total] = row
    return total + 1


@overload(_add_row, jit_options={"forceinline": True})
def _compiled_add_row(total: Any, rows: Any, row: Any) -> Any:
    def to_accumulator(total: Any, rows: Any, row: Any) -> Any:
        return plus_row(total, rows, row)

    return _add_row if isinstance(total, types.Integer) else to_accumulator


@compiled
def add(total: Any, rows: Any, feature: Feature, case: Any, by: Any = 0, and_by: Any = 0) -> Any:
    return _add_row(
        total, rows, feature.first_row + (case * feature.shape[1] + by) * feature.shape[2] + and_by
    )


@compiled
def _lead(table: Record) -> Any:
    """Returns 0 if the seat is behind the best of the others, 1 if level, and 2 if ahead."""
    own, lead = table.pile_sizes[table.seat], 2
    for seat in range(table.players):
        if seat != table.seat:
            lead = min(lead, (own <= table.pile_sizes[seat]) + (own < table.pile_sizes[seat]))
    return lead


@compiled
def _add_order(total: Any, rows: Any, feature: Feature, side: Any) -> Any:
    """Adds the feature of a side pile's depth and its number of breaks."""
    under = under_top(side)
    breaks = count(nonzero_fields(side ^ under) & nonzero_fields(side + ONES ^ under) & nonzero_fields(under))
    return add(total, rows, feature, min(count(nonzero_fields(side)), 9), min(breaks, 5))


@compiled
def setting_features(total: Any, rows: Any, table: Record, rival_sides: Any) -> Any:
    """Adds the features that no plan changes."""
    rival, cards = rival_of(table), card_count(table)
    total = add(total, rows, f.PLAYERS, table.players - 2)
    total = add(total, rows, f.PLACES, min(table.centre_piles - 1, 4) + (table.centre_piles > 7))
    total = add(total, rows, f.HAND_SIZE, min(table.hand_size - 1, 5) + (table.hand_size > 8))
    total = add(
        total, rows, f.WILD_SHARE, min(highest((4 * table.decks + table.jokers) ** 2 * 200 // cards**2), 5)
    )
    total = add(total, rows, f.ANY_START, table.any_start)
    total = add(total, rows, f.OWN_PILE, min(highest(2 * table.pile_sizes[table.seat] - 1), 5))
    total = add(total, rows, f.RIVAL_PILE, min(highest(2 * table.pile_sizes[rival] - 1), 5))
    total = add(
        total, rows, f.TO_DRAW, min(highest(table.stock_size + table.aside_size + 1), 7), _lead(table)
    )
    total = add(total, rows, f.RIVAL_HAND, min(table.hand_sizes[rival], 5))
    ranks = 0
    for side in range(SIDES):
        total = _add_order(total, rows, f.RIVAL_SIDE, rival_sides[side])
        ranks |= 1 << top_of(rival_sides[side])
    return add(total, rows, f.RIVAL_RANKS, count(ranks & _RANKS), has(ranks, WILD))


@compiled
def context_of(table: Record, centre: Any, stop: Any) -> Any:
    """Returns what cards are measured against: the centre's tops, the target, its path, and the rival's target."""
    tops, target = mask_of(centre), 0 if stop == TURNED_UP else target_of(table, table.seat)
    # With ``any_higher`` the tops count as one empty pile, so that a card is described by its own rank.
    return (
        1 if table.any_higher else tops,
        target,
        path_to(table, tops, target),
        target_of(table, rival_of(table)),
    )


@compiled
def centre_features(
    total: Any, rows: Any, table: Record, rival_sides: Any, centre: Any, context: Any, stop: Any, idle: bool
) -> Any:
    """Adds the features of the centre after a plan. ``idle`` means that the plan has no plays."""
    _, target, path, rival_target = context
    total, tops = add(total, rows, f.STOP_KIND, stop), mask_of(centre)
    if idle and not (table.has_played | table.stock_size | table.aside_size):
        total = add(
            total,
            rows,
            f.STUCK,
            min(max(STUCK_ROUNDS * table.players - table.passes - 1, 0), 4),
            _lead(table),
        )
    rival_path, within_reach = path_to(table, tops, rival_target), 0
    for side in range(SIDES):
        within_reach |= reach(rival_sides[side], side, rival_path, rival_target)
    lacks, wilds = lacking(rival_path, within_reach, 0)
    total = add(total, rows, f.RIVAL_PATH, count(rival_path), min(max(lacks - wilds, 0), 5))
    own_gap, rival_gap = count(path) if target else QUEEN, count(rival_path) if rival_target else QUEEN
    total = add(total, rows, f.GAPS, own_gap, rival_gap)
    while tops:
        top, tops = lowest(tops), without_lowest(tops)
        own = distance(top + 1, target) if target else QUEEN
        rival = distance(top + 1, rival_target) if rival_target else QUEEN
        total = add(add(total, rows, f.TOP, top), rows, f.TOP_TO_TARGETS, own, rival)
    return total


@compiled
def _card_features(total: Any, rows: Any, context: Any, where: Any, rank: Any) -> Any:
    tops, target, path, rival_target = context
    if rank == WILD:
        return add(total, rows, f.WILD_AT, where)
    ahead = rank + 11 - highest((tops | tops << QUEEN) & (1 << rank + QUEEN) - 1)
    to_target = distance(rank, target) * 2 + has(path, rank) if target else 24
    total = add(add(total, rows, f.AHEAD, where, ahead), rows, f.TO_TARGET, where, to_target)
    return add(total, rows, f.TO_RIVAL, where, distance(rank, rival_target) if rival_target else QUEEN)


@compiled
def hand_features(total: Any, rows: Any, context: Any, hand: Any, stop: Any) -> Any:
    ranks, size, wilds = mask_of(hand) & _RANKS, size_of(hand), how_many(hand, WILD)
    total = add(total, rows, f.WILDS, stop, min(wilds, 4), min(size, 6))
    doubles, neighbours = max(size - wilds - count(ranks), 0), count(ranks & (ranks >> 1 | ranks << 11))
    total = add(total, rows, f.HAND_SHAPE, min(doubles, 3), min(neighbours, 3))
    while ranks:
        total, ranks = (
            _card_features(total, rows, context, np.int64(_IN_HAND), lowest(ranks)),
            without_lowest(ranks),
        )
    return total


@compiled
def _step(upper: Any, lower: Any) -> Any:
    """Returns a card's distance from the one under it, 0 to 11, or 12 to 14 if there is none or one is wild."""
    return 12 if not lower else 13 if upper == WILD else 14 if lower == WILD else distance(upper, lower)


@compiled
def side_features(total: Any, rows: Any, context: Any, cards: Any) -> Any:
    top, second = top_of(cards), top_of(under_top(cards))
    total = _add_order(total, rows, f.DEPTH, cards)
    if top:
        lower = _step(second, top_of(under_top(under_top(cards))))
        total = add(total, rows, f.STEPS, _step(top, second), 4 if lower == 12 else min(lower, 3))
        total = _card_features(total, rows, context, np.int64(_ON_TOP), top)
    return _card_features(total, rows, context, np.int64(_SECOND), second) if second else total


@compiled
def joint_features(
    total: Any, rows: Any, context: Any, hand: Any, side_tops: Any, within_reach: Any, stop: Any
) -> Any:
    """Adds the features of the hand and the side piles taken together."""
    tops, target, path, _ = context
    lacks, wilds = lacking(path, within_reach, hand)
    wilds, held = min(wilds, 3), mask_of(hand) & _RANKS
    if target:
        total = add(total, rows, f.OWN_PATH, count(path), min(lacks, 5))
        total = add(total, rows, f.LACKING, min(lacks, 6), wilds, min(size_of(hand), 5) * 2 // 3)
    ranks = (held | side_tops & _RANKS) >> 1
    total = add(total, rows, f.SPREAD, count(ranks), min(count(held & side_tops), 3))
    # The addition's carry marks each unbroken stretch of ranks that starts at the centre, also past the queen.
    twice, starts = ranks | ranks << QUEEN, tops & ranks
    covered = (twice + starts ^ twice) | tops
    covered = (covered | covered >> QUEEN) & 0xFFF
    if stop == TURNED_UP:
        total = add(total, rows, f.COVERED, count(covered), wilds)
    return add(total, rows, f.UNPLAYABLE, np.int64(stop == ENDED), min(count(held >> 1 & ~covered), 4), wilds)
