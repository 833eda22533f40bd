"""What the evaluation sees where a plan stops. Each sign is a row of weights, added to the hidden layer.

It reads only what the seat to move may know. Cards are packed four bits to a field: a hand counts each
rank, the centre counts the piles with each top, and a side pile lists its cards from the top down.
The *target* is the top of a pile, and the *path* is the ranks to be played before it fits. Ranks are
mostly told by their distance from a target or from the centre, since after the queen comes the ace again.
"""

from itertools import accumulate
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload

from hatred_nb.engine.cards import ACE, KING, QUEEN
from hatred_nb.engine.classic import STUCK_ROUNDS
from hatred_nb.fast.classic.kernels.turn import is_wild, pile_top
from hatred_nb.fast.classic.kernels.units import plus_row
from hatred_nb.fast.classic.layout import SIDES
from hatred_nb.fast.kernels.bits import count, highest, lowest
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.layout import Record

WILD = KING  # jokers too
# Why a plan stops: the turn ends, the pile's next card is turned up, or the hand is refilled.
ENDED, TURNED_UP, REFILLED = range(3)

_IN_HAND, _ON_TOP, _SECOND = range(3)
_ONES = 0x0111_1111_1111_1111
_DEEPEST = 14  # of a side pile's cards, which leaves room for a discard
_RANKS = (2 << QUEEN) - (1 << ACE)

# fmt: off
(
    STOP, _PLAYERS, _PLACES, _HAND_SIZE, _WILD_SHARE, _ANY_START, _OWN_PILE, _RIVAL_PILE, _TO_DRAW, _RIVAL_HAND,
    _RIVAL_SIDE, _RIVAL_RANKS, _STUCK, _TOP, _TOP_TO_TARGETS, _GAPS, _RIVAL_PATH, _WILD_AT, _AHEAD, _TO_TARGET,
    _TO_RIVAL, _WILDS, _SHAPE, _STEPS, _DEPTH, _OWN_PATH, _LACKING, _SPREAD, _UNPLAYABLE, _COVERED,
    OUTPUT, LEAD, ROWS,
) = accumulate((
    0, 3, 7, 6, 7, 6, 2, 6, 6, 8 * 3, 6,
    10 * 6, 10, 5 * 3, 12, 13 * 13, 13 * 13, 12 * 6, 3, 3 * 12, 3 * 25,
    3 * 13, 3 * 5 * 7, 4 * 4, 15 * 5, 10 * 6, 12 * 6, 7 * 4 * 4, 13 * 4, 2 * 5 * 4, 13 * 4,
    3, 1,
))
# fmt: on


def add(total: Any, rows: Any, sign: Any) -> Any:
    """Add a sign's row to a layer. Training passes a count in place of the layer, and gets the signs listed."""
    rows[total] = sign
    return total + 1


@overload(add, jit_options={"forceinline": True})
def _add(total: Any, rows: Any, sign: Any) -> Any:
    def to_layer(total: Any, rows: Any, sign: Any) -> Any:
        return plus_row(total, rows, sign)

    return add if isinstance(total, types.Integer) else to_layer


@compiled
def filled(fields: Any) -> Any:
    """The lowest bit of each four-bit field that is not zero."""
    return (fields | fields >> 1 | fields >> 2 | fields >> 3) & _ONES


@compiled
def mask_of(counts: Any) -> Any:
    """A bit for each four-bit count that is not zero."""
    bits = filled(counts)
    bits = (bits | bits >> 3) & 0x0303_0303_0303_0303
    bits = (bits | bits >> 6) & 0x000F_000F_000F_000F
    bits = (bits | bits >> 12) & 0x0000_00FF_0000_00FF
    return (bits | bits >> 24) & 0xFFFF


@compiled
def _size(counts: Any) -> Any:
    return counts * _ONES >> 56 & 15


@compiled
def plain(rank: Any) -> Any:
    return WILD if is_wild(rank) else np.int64(rank)


@compiled
def packed_side(table: Record, seat: Any, side: Any) -> Any:
    size, cards = table.side_sizes[seat, side], 0
    for index in range(max(0, size - _DEEPEST), size):
        cards = cards << 4 | plain(table.sides[seat, side, index])
    return cards


@compiled
def rival_of(table: Record) -> Any:
    """The next player, who is the first to gain by what a turn leaves."""
    return table.seat + 1 if table.seat + 1 < table.players else 0


@compiled
def target_of(table: Record, seat: Any) -> Any:
    """0 for a wild card, which needs no path."""
    return plain(pile_top(table, seat)) % WILD


@compiled
def _before(rank: Any, target: Any) -> Any:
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
        rank = cards & 15
        if rank == WILD:
            found |= 1 << WILD + side
        elif path >> rank & 1 and _before(rank, target) < last:
            found, last = found | 1 << rank, _before(rank, target)
        else:
            return found
        cards >>= 4


@compiled
def lacking(path: Any, within_reach: Any, hand: Any) -> Any:
    """How many cards of a path are not to be had, and how many wild cards there are to stand for them."""
    return count(path & ~(within_reach | mask_of(hand))), count(within_reach >> WILD) + (hand >> 4 * WILD)


@compiled
def _lead(table: Record) -> Any:
    """0 if behind, 1 if level with the best of the others, 2 if ahead."""
    own, lead = table.pile_sizes[table.seat], 2
    for seat in range(table.players):
        if seat != table.seat:
            lead = min(lead, (own <= table.pile_sizes[seat]) + (own < table.pile_sizes[seat]))
    return lead


@compiled
def _order_of(side: Any) -> Any:
    """A side pile's depth, and how many of its cards lie on one that is neither the same nor the next."""
    under = side >> 4
    breaks = count(filled(side ^ under) & filled(side + _ONES ^ under) & filled(under))
    return min(count(filled(side)), 9) * 6 + min(breaks, 5)


@compiled
def setting_signs(total: Any, rows: Any, table: Record, rival_sides: Any) -> Any:
    """What no plan changes."""
    rival, cards = rival_of(table), 52 * table.decks + table.jokers
    total = add(total, rows, _PLAYERS + table.players - 2)
    total = add(total, rows, _PLACES + min(table.centre_piles - 1, 4) + (table.centre_piles > 7))
    total = add(total, rows, _HAND_SIZE + min(table.hand_size - 1, 5) + (table.hand_size > 8))
    total = add(
        total, rows, _WILD_SHARE + min(highest((4 * table.decks + table.jokers) ** 2 * 200 // cards**2), 5)
    )
    total = add(total, rows, _ANY_START + table.any_start)
    total = add(total, rows, _OWN_PILE + min(highest(2 * table.pile_sizes[table.seat] - 1), 5))
    total = add(total, rows, _RIVAL_PILE + min(highest(2 * table.pile_sizes[rival] - 1), 5))
    total = add(
        total, rows, _TO_DRAW + min(highest(table.stock_size + table.aside_size + 1), 7) * 3 + _lead(table)
    )
    total = add(total, rows, _RIVAL_HAND + min(table.hand_sizes[rival], 5))
    ranks = 0
    for side in range(SIDES):
        total = add(total, rows, _RIVAL_SIDE + _order_of(rival_sides[side]))
        ranks |= 1 << (rival_sides[side] & 15)
    return add(total, rows, _RIVAL_RANKS + count(ranks & _RANKS) * 2 + (ranks >> WILD))


@compiled
def scene_of(table: Record, centre: Any, stop: Any) -> Any:
    """What the signs of cards are measured from: the centre's tops, the target, its path, and the rival's target."""
    tops, target = mask_of(centre), 0 if stop == TURNED_UP else target_of(table, table.seat)
    # Where any higher card fits, a rank is better told by itself.
    return (
        1 if table.any_higher else tops,
        target,
        path_to(table, tops, target),
        target_of(table, rival_of(table)),
    )


@compiled
def centre_signs(
    total: Any, rows: Any, table: Record, rival_sides: Any, centre: Any, scene: Any, stop: Any, idle: bool
) -> Any:
    """What a plan's plays leave. It is ``idle`` if it has none."""
    _, target, path, rival_target = scene
    total, tops = add(total, rows, STOP + stop), mask_of(centre)
    if idle and not (table.has_played | table.stock_size | table.aside_size):
        total = add(
            total,
            rows,
            _STUCK + min(max(STUCK_ROUNDS * table.players - table.passes - 1, 0), 4) * 3 + _lead(table),
        )
    rival_path, within_reach = path_to(table, tops, rival_target), 0
    for side in range(SIDES):
        within_reach |= reach(rival_sides[side], side, rival_path, rival_target)
    lacks, wilds = lacking(rival_path, within_reach, 0)
    total = add(total, rows, _RIVAL_PATH + count(rival_path) * 6 + min(max(lacks - wilds, 0), 5))
    own_gap, rival_gap = count(path) if target else QUEEN, count(rival_path) if rival_target else QUEEN
    total = add(total, rows, _GAPS + own_gap * 13 + rival_gap)
    while tops:
        top, tops = lowest(tops), tops & tops - 1
        own = _before(top + 1, target) if target else QUEEN
        rival = _before(top + 1, rival_target) if rival_target else QUEEN
        total = add(add(total, rows, _TOP + top), rows, _TOP_TO_TARGETS + own * 13 + rival)
    return total


@compiled
def _card_signs(total: Any, rows: Any, scene: Any, where: Any, rank: Any) -> Any:
    tops, target, path, rival_target = scene
    if rank == WILD:
        return add(total, rows, _WILD_AT + where)
    ahead = rank + 11 - highest((tops | tops << QUEEN) & (1 << rank + QUEEN) - 1)
    to_target = _before(rank, target) * 2 + (path >> rank & 1) if target else 24
    total = add(add(total, rows, _AHEAD + where * 12 + ahead), rows, _TO_TARGET + where * 25 + to_target)
    return add(total, rows, _TO_RIVAL + where * 13 + (_before(rank, rival_target) if rival_target else QUEEN))


@compiled
def hand_signs(total: Any, rows: Any, scene: Any, hand: Any, stop: Any) -> Any:
    ranks, size, wilds = mask_of(hand) & _RANKS, _size(hand), hand >> 4 * WILD
    total = add(total, rows, _WILDS + (stop * 5 + min(wilds, 4)) * 7 + min(size, 6))
    doubles, neighbours = max(size - wilds - count(ranks), 0), count(ranks & (ranks >> 1 | ranks << 11))
    total = add(total, rows, _SHAPE + min(doubles, 3) * 4 + min(neighbours, 3))
    while ranks:
        total, ranks = _card_signs(total, rows, scene, np.int64(_IN_HAND), lowest(ranks)), ranks & ranks - 1
    return total


@compiled
def _step(upper: Any, lower: Any) -> Any:
    """How far a card is from the one under it: 0 to 11, or a figure of its own for none or a wild card."""
    return 12 if not lower else 13 if upper == WILD else 14 if lower == WILD else _before(upper, lower)


@compiled
def side_signs(total: Any, rows: Any, scene: Any, cards: Any) -> Any:
    top, second = cards & 15, cards >> 4 & 15
    total = add(total, rows, _DEPTH + _order_of(cards))
    if top:
        lower = _step(second, cards >> 8 & 15)
        total = add(total, rows, _STEPS + _step(top, second) * 5 + (4 if lower == 12 else min(lower, 3)))
        total = _card_signs(total, rows, scene, np.int64(_ON_TOP), top)
    return _card_signs(total, rows, scene, np.int64(_SECOND), second) if second else total


@compiled
def joint_signs(
    total: Any, rows: Any, scene: Any, hand: Any, side_tops: Any, within_reach: Any, stop: Any
) -> Any:
    """What the hand and the side piles can do together."""
    tops, target, path, _ = scene
    lacks, wilds = lacking(path, within_reach, hand)
    wilds, held = min(wilds, 3), mask_of(hand) & _RANKS
    if target:
        total = add(total, rows, _OWN_PATH + count(path) * 6 + min(lacks, 5))
        total = add(total, rows, _LACKING + (min(lacks, 6) * 4 + wilds) * 4 + min(_size(hand), 5) * 2 // 3)
    ranks = (held | side_tops & _RANKS) >> 1
    total = add(total, rows, _SPREAD + count(ranks) * 4 + min(count(held & side_tops), 3))
    # A carry runs up each unbroken stretch of ranks that starts at the centre, over the queen as well.
    twice, starts = ranks | ranks << QUEEN, tops & ranks
    covered = (twice + starts ^ twice) | tops
    covered = (covered | covered >> QUEEN) & 0xFFF
    if stop == TURNED_UP:
        total = add(total, rows, _COVERED + count(covered) * 4 + wilds)
    return add(
        total, rows, _UNPLAYABLE + ((stop == ENDED) * 5 + min(count(held >> 1 & ~covered), 4)) * 4 + wilds
    )
