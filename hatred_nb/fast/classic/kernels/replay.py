"""Replays games of the classic style, and records a snapshot before each turn or move."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import KING
from hatred_nb.fast import RANDOM
from hatred_nb.fast.classic.kernels.simulator import greedy_move, nth_move
from hatred_nb.fast.classic.kernels.turn import deal, is_wild, make, needs_after, pile_top
from hatred_nb.fast.classic.layout import DISCARD, END, HAND, PILE, SIDES, TABLE
from hatred_nb.fast.kernels.bits import (
    below,
    bot_key,
    count,
    move_counts_as,
    move_kind,
    move_of,
    move_place,
    move_rank,
)
from hatred_nb.fast.kernels.compiling import array_of, compiled, compiled_not_inlined, entry_point
from hatred_nb.fast.kernels.deal import fill_unshuffled
from hatred_nb.fast.kernels.replay import ARGUMENTS, write_row
from hatred_nb.fast.layout import Array, Record
from hatred_nb.fast.replay import ENDING, FIRST_LEGAL, FROM_HAND, FROM_PILE, NO_CARD, TO_SIDE

# Written moves use the same numbers for their kinds as this style's moves do.
assert (FROM_HAND, FROM_PILE, TO_SIDE, ENDING) == (HAND, PILE, DISCARD, END)

_FAR = 1 << 30  # an index past the last move, so that ``nth_move`` counts all the moves


@compiled_not_inlined
def _listed(table: Record, n: Any) -> Any:
    return nth_move(table, n)


@compiled
def _count_moves(table: Record) -> Any:
    return _FAR - _listed(table, np.int64(_FAR))[1]


@compiled
def _side_top(table: Record, seat: Any, side: Any) -> Any:
    size = table.side_sizes[seat, side]
    return np.int64(table.sides[seat, side, size - 1]) if size else NO_CARD


@compiled
def _written(table: Record, move: Any) -> Any:
    kind, rank, place = move_kind(move), move_rank(move), move_place(move)
    if kind >= DISCARD:
        return move
    is_named = is_wild(rank) and count(needs_after(table, table.tops[place])) > 1
    return move_of(kind, rank * (kind == HAND), place, move_counts_as(move) * is_named)


@compiled
def _read(table: Record, written: Any) -> Any:
    kind, rank, place = move_kind(written), move_rank(written), move_place(written)
    if kind >= DISCARD:
        return written
    if kind != HAND:
        rank = pile_top(table, table.seat) if kind == PILE else _side_top(table, table.seat, kind)
    counts_as = (move_counts_as(written) or table.tops[place] + 1) if is_wild(rank) else rank
    return move_of(kind, rank, place, counts_as)


@compiled
def _fill_snapshot(table: Record, snapshot: Record) -> None:
    snapshot.turn, snapshot.moves_made, snapshot.seat = table.turn, table.moves, table.seat
    snapshot.has_played, snapshot.passes = table.has_played, table.passes
    snapshot.stock_size, snapshot.set_aside_size = table.stock_size, table.aside_size
    snapshot.stock_top = table.stock[table.stock_size - 1] if table.stock_size else NO_CARD
    for place in range(table.centre_piles):
        snapshot.centre[place] = table.tops[place]
    for after in range(table.players):
        seat = (table.seat + after) % table.players
        size = table.pile_sizes[seat]
        snapshot.hand_size[after], snapshot.pile_size[after] = table.hand_sizes[seat], size
        snapshot.pile_top[after] = pile_top(table, seat)
        snapshot.pile_second[after] = table.piles[seat, size - 2] if size > 1 else NO_CARD
        for side in range(SIDES):
            snapshot.side_size[after, side] = table.side_sizes[seat, side]
            snapshot.side_top[after, side] = _side_top(table, seat, side)
        for rank in range(KING + 1):
            snapshot.holds[after, rank] = 0
        for index in range(table.hand_sizes[seat]):
            snapshot.holds[after, table.hands[seat, index]] += 1


@entry_point(tables=array_of(TABLE), **ARGUMENTS)
def replay(
    tables: Array,
    unshuffled: Array,
    deck: Array,
    deals: Array,
    bot_seeds: Array,
    starter: int,
    policies: Array,
    script: Array,
    moves: Array,
    every_move: int,
    snapshots: Array,
    values: Array,
    slots: Array,
    columns: Array,
    row: int,
    row_counts: Array,
) -> None:
    table, snapshot, line = tables[0], snapshots[0], 0
    fill_unshuffled(table, unshuffled)
    for game in range(len(deals)):
        deal(table, deals[game], starter, unshuffled, deck)
        snapshot.turn = 0
        while not table.over and table.moves < moves[game]:
            if line < len(script):
                is_first = script[line] == FIRST_LEGAL
                move = _listed(table, np.int64(0))[0] if is_first else _read(table, script[line])
            elif policies[game, table.seat] == RANDOM:
                choice = below(bot_key(bot_seeds[game], table.seat, table.moves), 1, _count_moves(table))
                move = _listed(table, choice)[0]
            else:
                move = greedy_move(table)
            if every_move or table.turn != snapshot.turn:
                _fill_snapshot(table, snapshot)
                snapshot.move, snapshot.choices = _written(table, move), _count_moves(table)
                write_row(values, slots, columns, row)
                row += 1
                row_counts[game] += 1
            make(table, move)
            line += 1
