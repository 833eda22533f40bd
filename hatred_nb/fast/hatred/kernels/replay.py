"""Replays games of the hatred style, and records a snapshot before each turn or move."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import JOKER, KING
from hatred_nb.fast import RANDOM
from hatred_nb.fast.hatred.kernels import turn
from hatred_nb.fast.hatred.kernels.turn import count_moves, nth_move, pile_size
from hatred_nb.fast.hatred.layout import END, PLAY, TABLE, TAKE_PILE, TAKE_STOCK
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
from hatred_nb.fast.kernels.compiling import array_of, compiled, entry_point
from hatred_nb.fast.kernels.deal import fill_unshuffled
from hatred_nb.fast.kernels.replay import ARGUMENTS, write_row
from hatred_nb.fast.layout import NOBODY, Array, Record
from hatred_nb.fast.replay import ENDING, FIRST_LEGAL, FROM_HAND, NO_CARD, TAKING_PILE, TAKING_STOCK


@compiled
def _make(table: Record, move: Any) -> None:
    if move == END:
        turn.end(table)
    elif move < 0:
        turn.take(table, move == TAKE_PILE)
    else:
        turn.play(table, move)


@compiled
def _written(table: Record, move: Any) -> Any:
    if move < 0:
        return move_of(ENDING if move == END else TAKING_PILE if move == TAKE_PILE else TAKING_STOCK, 0, 0, 0)
    rank, place = move_rank(move), move_place(move)
    is_named = rank == JOKER and count(turn.needs_of(table, place)) > 1
    return move_of(FROM_HAND, rank, place, move_counts_as(move) * is_named)


@compiled
def _read(table: Record, written: Any) -> Any:
    kind, rank, place = move_kind(written), move_rank(written), move_place(written)
    if kind != FROM_HAND:
        return END if kind == ENDING else TAKE_PILE if kind == TAKING_PILE else TAKE_STOCK
    return move_of(PLAY, rank, place, rank or move_counts_as(written) or turn.top_of(table, place) + 1)


@compiled
def _fill_snapshot(table: Record, snapshot: Record) -> None:
    snapshot.turn, snapshot.moves_made, snapshot.seat = table.turn, table.moves, table.seat
    snapshot.has_played, snapshot.has_taken = table.has_played, table.has_taken
    snapshot.passes, snapshot.blocked = table.passes, table.blocked
    snapshot.stock_size = table.stock_end - table.stock
    snapshot.stock_top = table.cards[table.stock] if snapshot.stock_size else NO_CARD
    for place in range(table.centre_piles):
        snapshot.centre[place] = turn.top_of(table, place)
    for after in range(table.players):
        seat = (table.seat + after) % table.players
        size, top = pile_size(table, seat), np.int64(table.pile[seat])
        snapshot.hand_size[after], snapshot.pile_size[after] = table.size[seat], size
        snapshot.pile_top[after] = table.cards[top] if size else NO_CARD
        snapshot.pile_second[after] = table.cards[top + 1] if size > 1 else NO_CARD
        for rank in range(KING + 1):
            snapshot.holds[after, rank] = table.held[seat, rank]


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
        turn.deal(table, deals[game], starter, unshuffled, deck)
        snapshot.turn = 0
        while table.winner == NOBODY and table.moves < moves[game]:
            choices, choice = count_moves(table), 0
            if policies[game, table.seat] == RANDOM:
                choice = below(bot_key(bot_seeds[game], table.seat, table.moves), 1, choices)
            written = script[line] if line < len(script) else FIRST_LEGAL
            move = nth_move(table, choice) if written == FIRST_LEGAL else _read(table, written)
            if every_move or table.turn != snapshot.turn:
                _fill_snapshot(table, snapshot)
                snapshot.move, snapshot.choices = _written(table, move), choices
                write_row(values, slots, columns, row)
                row += 1
                row_counts[game] += 1
            _make(table, move)
            line += 1
