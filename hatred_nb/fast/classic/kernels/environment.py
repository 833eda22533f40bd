"""Steps games of the classic style for an agent, and writes its observations and action masks."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import JOKER, QUEEN
from hatred_nb.fast import RANDOM
from hatred_nb.fast.classic.kernels.simulator import greedy_move, random_move
from hatred_nb.fast.classic.kernels.turn import deal, is_wild, make, needs_after, pile_top
from hatred_nb.fast.classic.layout import DISCARD, END_TURN, HAND, PILE, SIDES, TABLE, WILD
from hatred_nb.fast.environment import AGENT, NO_MOVE, SIDE_DEPTH
from hatred_nb.fast.kernels.bits import (
    has,
    lowest,
    move_counts_as,
    move_kind,
    move_of,
    move_place,
    move_rank,
    without_lowest,
)
from hatred_nb.fast.kernels.compiling import array_of, compiled, entry_point
from hatred_nb.fast.kernels.deal import fill_unshuffled
from hatred_nb.fast.kernels.environment import ARGUMENTS, RANKS, add, allow, clear, divide, flag, flag_ranks
from hatred_nb.fast.layout import NOBODY, Array, Record


@compiled
def _top_card(table: Record, kind: Any) -> Any:
    """Returns the card that a play of this kind takes from the agent's pile or side pile."""
    if kind == PILE:
        return pile_top(table, table.seat)
    return np.int64(table.sides[AGENT, kind, table.side_sizes[AGENT, kind] - 1])


@compiled
def _differ(one: Any, other: Any) -> Any:
    return (WILD if is_wild(one) else one) != (WILD if is_wild(other) else other)


@compiled
def _discards_differ(table: Record) -> Any:
    """Returns whether the discard is a real choice. As in ``engine/choices.py``, wild cards and like side piles
    are equal.
    """
    if not table.hand_sizes[AGENT]:
        return False
    for index in range(1, table.hand_sizes[AGENT]):
        if _differ(table.hands[AGENT, index], table.hands[AGENT, 0]):
            return True
    for side in range(1, SIDES):
        if table.side_sizes[AGENT, side] != table.side_sizes[AGENT, 0]:
            return True
        for index in range(table.side_sizes[AGENT, side]):
            if _differ(table.sides[AGENT, side, index], table.sides[AGENT, 0, index]):
                return True
    return False


@compiled
def _from_listed(table: Record, listed: Any) -> Any:
    kind, place = move_kind(listed), move_place(listed)
    if kind >= DISCARD:
        return listed
    rank = move_rank(listed) if kind == HAND else _top_card(table, kind)
    only = lowest(needs_after(table, table.tops[place])) if is_wild(rank) else rank
    return move_of(kind, rank, place, move_counts_as(listed) or only)


@compiled
def _play_until_agent_moves(table: Record, setting: Record, bot_seed: Any) -> None:
    """Plays until the agent has a choice. Its forced moves are made as ``greedy`` makes them, which plays if it can."""
    while not table.over:
        asked = table.seat == AGENT
        if asked and (setting.ask_forced or _discards_differ(table)):
            return
        move = (
            random_move(table, bot_seed) if setting.opponent == RANDOM and not asked else greedy_move(table)
        )
        if asked and move_kind(move) < DISCARD:
            return
        make(table, move)


@compiled
def _allow_plays(table: Record, setting: Record, mask: Array, kind: Any, rank: Any) -> None:
    for place in range(table.centre_piles):
        ranks = needs_after(table, table.tops[place])
        listed = move_of(kind, rank * (kind == HAND), place, 0)
        if is_wild(rank) and without_lowest(ranks):
            while ranks:
                allow(mask, setting, listed + lowest(ranks))
                ranks = without_lowest(ranks)
        elif is_wild(rank) or has(ranks, rank):
            allow(mask, setting, listed)


@compiled
def _allow_moves(table: Record, setting: Record, mask: Array) -> None:
    for kind in range(PILE + 1):
        if kind == PILE or (kind < SIDES and table.side_sizes[AGENT, kind]):
            _allow_plays(table, setting, mask, kind, _top_card(table, kind))
    for index in range(table.hand_sizes[AGENT]):
        rank = np.int64(table.hands[AGENT, index])
        _allow_plays(table, setting, mask, np.int64(HAND), rank)
        for side in range(SIDES):
            allow(mask, setting, move_of(DISCARD, rank, side, 0))
    if not table.hand_sizes[AGENT]:
        allow(mask, setting, END_TURN)


@compiled
def _observe_seat(table: Record, at: Record, row: Array, seat: Any) -> None:
    if table.pile_sizes[seat]:
        flag(row, at.pile_tops, seat * RANKS + pile_top(table, seat))
    add(row, at.pile_sizes, seat, table.pile_sizes[seat])
    add(row, at.hand_sizes, seat, table.hand_sizes[seat])
    for side in range(SIDES):
        number, size = seat * SIDES + side, table.side_sizes[seat, side]
        add(row, at.side_sizes, number, size)
        for depth in range(min(size, SIDE_DEPTH)):
            flag(
                row,
                at.sides,
                (number * SIDE_DEPTH + depth) * RANKS + table.sides[seat, side, size - 1 - depth],
            )


@compiled
def _observe(table: Record, at: Record, row: Array) -> None:
    for index in range(table.hand_sizes[AGENT]):
        add(row, at.hand, table.hands[AGENT, index], 1)
        flag(row, at.holds, table.hands[AGENT, index])
    for index in range(table.aside_size):
        add(row, at.played, table.aside[index], 1)
    fits = 1 << JOKER | 1 << WILD
    for place in range(table.centre_piles):
        fits |= needs_after(table, table.tops[place])
        flag(row, at.centre, place * QUEEN + table.tops[place])
        for index in range(table.centre_sizes[place]):
            add(row, at.played, table.centre[place, index], 1)
    flag_ranks(row, at.fits, 0, fits)
    for seat in range(table.players):
        _observe_seat(table, at, row, seat)
    if not table.over:
        flag(row, at.to_move, table.seat)
    row[at.stock_size], row[at.set_aside_size] = table.stock_size, table.aside_size
    row[at.has_played], row[at.passes] = table.has_played, table.passes


@entry_point(tables=array_of(TABLE), **ARGUMENTS)
def advance(
    tables: Array,
    settings: Array,
    divisors: Array,
    slots: Array,
    rows: Array,
    observations: Array,
    masks: Array,
) -> None:
    setting = settings[0]
    fill_unshuffled(tables[0], setting.unshuffled)
    for row in rows:
        table, slot = tables[row], slots[row]
        if slot.fresh:
            deal(table, slot.deal, NOBODY, setting.unshuffled, setting.deck)
        elif not table.over and slot.move != NO_MOVE:
            make(table, _from_listed(table, slot.move))
        _play_until_agent_moves(table, setting, slot.bot_seed)
        slot.fresh, slot.over, slot.winner, slot.turn = False, table.over, table.winner, table.turn
        observation, mask = observations[row], masks[row]
        clear(observation)
        _observe(table, setting.starts, observation)
        divide(observation, divisors)
        clear(mask)
        if not table.over:
            _allow_moves(table, setting, mask)
