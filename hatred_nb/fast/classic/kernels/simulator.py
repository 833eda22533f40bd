"""Plays whole games of the classic style among ``greedy`` and ``random``."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import JOKER, KING
from hatred_nb.fast import RANDOM
from hatred_nb.fast.classic.kernels.turn import deal, is_wild, make, needs_after, pile_top
from hatred_nb.fast.classic.layout import DISCARD, END_TURN, HAND, PILE, SIDES, TABLE
from hatred_nb.fast.kernels.bits import below, bot_key, count, lowest, move_of, nth_bit, without_lowest
from hatred_nb.fast.kernels.compiling import BYTES, INTEGER, SEEDS, array_of, compiled, entry_point
from hatred_nb.fast.kernels.deal import fill_unshuffled
from hatred_nb.fast.layout import OUTCOME, Array, Record

_NONE = -1


@compiled
def _nth_play(table: Record, kind: Any, rank: Any, n: Any) -> Any:
    """Counts through one card's legal plays to find play number ``n``.

    Returns ``(move, _NONE)`` if it is among them. Otherwise returns ``(_NONE, rest)``, where ``rest`` is the number
    to look for among the plays of the next card.
    """
    for place in range(table.centre_piles):
        ranks = needs_after(table, table.tops[place]) & (-1 if is_wild(rank) else 1 << rank)
        if n < count(ranks):
            return move_of(kind, rank, place, nth_bit(ranks, n)), _NONE
        n -= count(ranks)
    return _NONE, n


@compiled
def _nth_open_play(table: Record, n: Any) -> Any:
    """Like ``_nth_play``, for the face-up cards: the pile's top, and then the side piles' tops."""
    seat = table.seat
    move, n = _nth_play(table, PILE, pile_top(table, seat), n)
    for side in range(SIDES):
        if move == _NONE and table.side_sizes[seat, side]:
            rank = np.int64(table.sides[seat, side, table.side_sizes[seat, side] - 1])
            move, n = _nth_play(table, side, rank, n)
    return move, n


@compiled
def nth_move(table: Record, n: Any) -> Any:
    """Like ``_nth_play``, for all the legal moves."""
    move, n = _nth_open_play(table, n)
    held: Any = 0  # a mask of the ranks held; a joker is the bit after a king, as in the order of the moves
    for index in range(table.hand_sizes[table.seat]):
        rank = np.int64(table.hands[table.seat, index])
        held |= 1 << (KING + 1 if rank == JOKER else rank)
    rest = held
    while rest and move == _NONE:
        move, n = _nth_play(table, HAND, lowest(rest) % (KING + 1), n)
        rest = without_lowest(rest)
    if move != _NONE:
        return move, n
    endings = max(1, count(held) * SIDES)
    if n >= endings:
        return _NONE, n - endings
    return move_of(DISCARD, nth_bit(held, n // SIDES) % (KING + 1), n % SIDES, 0) if held else END_TURN, _NONE


@compiled
def random_move(table: Record, bot_seed: Any) -> Any:
    far = 1 << 30
    choices = far - nth_move(table, np.int64(far))[1]
    return nth_move(table, below(bot_key(bot_seed, table.seat, table.moves), 1, choices))[0]


@compiled
def greedy_move(table: Record) -> Any:
    seat, first = table.seat, np.int64(0)
    move = _nth_open_play(table, first)[0]
    for index in range(table.hand_sizes[seat]):
        if move == _NONE:
            move = _nth_play(table, HAND, np.int64(table.hands[seat, index]), first)[0]
    if move != _NONE:
        return move
    return move_of(DISCARD, np.int64(table.hands[seat, 0]), 0, 0) if table.hand_sizes[seat] else END_TURN


@entry_point(
    tables=array_of(TABLE),
    unshuffled=BYTES,
    deck=BYTES,
    policies=BYTES,
    deals=SEEDS,
    bot_seeds=SEEDS,
    starter=INTEGER,
    outcomes=array_of(OUTCOME),
    log=array_of(np.int16),
)
def play_games(
    tables: Array,
    unshuffled: Array,
    deck: Array,
    policies: Array,
    deals: Array,
    bot_seeds: Array,
    starter: int,
    outcomes: Array,
    log: Array,
) -> None:
    table = tables[0]
    fill_unshuffled(table, unshuffled)
    for row in range(len(deals)):
        outcome = outcomes[row]
        deal(table, deals[row], starter, unshuffled, deck)
        outcome.starter = table.seat
        while not table.over:
            move = (
                random_move(table, bot_seeds[row]) if policies[table.seat] == RANDOM else greedy_move(table)
            )
            if table.moves < len(log):
                log[table.moves] = move
            make(table, move)
        outcome.winner, outcome.turns, outcome.moves = table.winner, table.turn, table.moves
        outcome.blocked, outcome.stuck, outcome.cards_left = False, table.pile_sizes[table.seat] != 0, 0
        for seat in range(table.players):
            outcome.cards_left += table.pile_sizes[seat] * (seat != table.winner)
