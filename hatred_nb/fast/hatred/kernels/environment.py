"""Steps games of the hatred style for an agent, and writes its observations and action masks."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import JOKER, KING
from hatred_nb.fast import RANDOM
from hatred_nb.fast.environment import AGENT, NO_MOVE
from hatred_nb.fast.hatred.kernels import turn
from hatred_nb.fast.hatred.kernels.public import after_deal, make
from hatred_nb.fast.hatred.kernels.turn import count_moves, nth_move, pile_size
from hatred_nb.fast.hatred.layout import PLAY, PUBLIC, TABLE
from hatred_nb.fast.kernels.bits import (
    below,
    bot_key,
    lowest,
    move_counts_as,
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
def _effect(table: Record, move: Any) -> Any:
    """Returns a value that is equal for plays that differ only between equal piles, as in ``engine/choices.py``."""
    if move < 0:
        return move
    return move_of(PLAY, move_rank(move), turn.top_of(table, move_place(move)), move_counts_as(move))


@compiled
def _has_choice(table: Record) -> Any:
    moves, last = count_moves(table), 0
    for n in range(moves if moves > 1 else 0):
        effect = _effect(table, nth_move(table, n))
        if n and effect != last:
            return True
        last = effect
    return False


@compiled
def _as_listed(table: Record, move: Any) -> Any:
    if move < 0 or (move_rank(move) == JOKER and without_lowest(turn.needs_of(table, move_place(move)))):
        return move
    return move - move_counts_as(move)


@compiled
def _from_listed(table: Record, listed: Any) -> Any:
    if listed < 0 or move_counts_as(listed):
        return listed
    rank = move_rank(listed)
    return listed + (lowest(turn.needs_of(table, move_place(listed))) if rank == JOKER else rank)


@compiled
def _play_until_agent_moves(table: Record, public: Record, setting: Record, bot_seed: Any) -> None:
    """Plays until the agent has a choice. Its forced moves are made as ``greedy`` makes them."""
    while table.winner == NOBODY:
        choice = np.int64(0)
        if table.seat == AGENT:
            if setting.ask_forced or _has_choice(table):
                return
        elif setting.opponent == RANDOM:
            choice = below(bot_key(bot_seed, table.seat, table.moves), 1, count_moves(table))
        make(table, public, nth_move(table, choice))


@compiled
def _observe(table: Record, public: Record, at: Record, row: Array) -> None:
    for rank in range(RANKS):
        add(row, at.hand, rank, table.held[AGENT, rank])
        add(row, at.played, rank, (table.jokers if rank == JOKER else 4 * table.decks) - public.left[rank])
    flag_ranks(row, at.holds, 0, np.int64(table.hand[AGENT]))
    flag_ranks(row, at.fits, 0, turn.fitting(table))
    for place in range(table.centre_piles):
        flag(row, at.centre, place * KING + turn.top_of(table, place))
    for seat in range(table.players):
        if pile_size(table, seat):
            flag(row, at.pile_tops, seat * RANKS + table.cards[table.pile[seat]])
        add(row, at.pile_sizes, seat, pile_size(table, seat))
        add(row, at.hand_sizes, seat, table.size[seat])
    for rival in range(table.players - 1):
        for rank in range(RANKS):
            add(row, at.shown, rival * RANKS + rank, public.shown[rival + 1, rank])
        flag_ranks(row, at.shows, rival * RANKS, np.int64(public.shows[rival + 1]))
    if table.winner == NOBODY:
        flag(row, at.to_move, table.seat)
    row[at.stock_size], row[at.passes] = table.stock_end - table.stock, table.passes
    row[at.has_played], row[at.has_taken], row[at.blocked] = table.has_played, table.has_taken, table.blocked


@entry_point(tables=array_of(TABLE), publics=array_of(PUBLIC), **ARGUMENTS)
def advance(
    tables: Array,
    publics: Array,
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
        table, public, slot = tables[row], publics[row], slots[row]
        if slot.fresh:
            turn.deal(table, slot.deal, NOBODY, setting.unshuffled, setting.deck)
            after_deal(table, public)
        elif table.winner == NOBODY and slot.move != NO_MOVE:
            make(table, public, _from_listed(table, slot.move))
        _play_until_agent_moves(table, public, setting, slot.bot_seed)
        slot.fresh, slot.over, slot.winner, slot.turn = (
            False,
            table.winner != NOBODY,
            table.winner,
            table.turn,
        )
        observation, mask = observations[row], masks[row]
        clear(observation)
        _observe(table, public, setting.starts, observation)
        divide(observation, divisors)
        clear(mask)
        for n in range(0 if slot.over else count_moves(table)):
            allow(mask, setting, _as_listed(table, nth_move(table, n)))
