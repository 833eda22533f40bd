"""The policy of heavy playouts in the hatred style: a small network scores each move, and the best is made.

It reads only what the seat to move may know. ``hatred/training.py`` finds the weights.
"""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import JOKER, KING
from hatred_nb.fast.hatred.kernels import turn
from hatred_nb.fast.hatred.kernels.features import features_of
from hatred_nb.fast.hatred.kernels.public import make
from hatred_nb.fast.hatred.layout import END, PLAY, TAKE_PILE, TAKE_STOCK
from hatred_nb.fast.hatred.networks import FEATURES, ROWS_OF_A_PART, TAKING, WITH_STOCK, WITHOUT_STOCK
from hatred_nb.fast.kernels import accumulator
from hatred_nb.fast.kernels.bits import has, highest, lowest, without_lowest
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.kernels.moves import move_of
from hatred_nb.fast.layout import Array, Record

__all__ = ["is_scored", "list_choices", "make", "next_move", "part_for", "plain_move", "score"]


@compiled
def plain_move(table: Record, public: Record) -> Any:
    """Greedy's move. But a wary seat that has no king stops after one card, for as long as the stock lasts."""
    seat = np.uint64(table.seat)
    is_wary = has(np.int64(public.wary_seats), table.seat)
    if is_wary & table.has_played and table.stock < table.stock_end and not table.held[seat, KING]:
        return END
    ranks = np.int64(table.hand[seat]) & turn.fitting(table)
    if ranks:
        return turn.nth_play(table, ranks, 0)
    if table.has_played | table.has_taken:
        return END
    if table.pile[seat] < table.pile_end[seat]:
        return TAKE_PILE
    return TAKE_STOCK if table.stock < table.stock_end else END


@compiled
def _ends_of(mask: int) -> Any:
    return (1 << lowest(mask) | 1 << highest(mask)) if mask else 0


@compiled
def _list_plays(table: Record, choices: Array) -> Any:
    """A natural card may go on the lowest or the highest top that takes it.

    A joker may go on any top, as the lowest or the highest rank that fits there.
    """
    hand, tops, done, listed = np.int64(table.hand[np.uint64(table.seat)]), 0, 0, 0
    for place in range(table.centre_piles):
        tops |= 1 << turn.top_of(table, place)
    for place in range(table.centre_piles):
        top, needs = turn.top_of(table, place), turn.needs_of(table, place)
        if has(done, top):
            continue
        ranks, done = hand & needs, done | 1 << top
        while ranks:
            rank, ranks = lowest(ranks), without_lowest(ranks)
            if has(_ends_of(tops & turn.tops_that_take(table, rank)), top):
                choices[listed] = move_of(PLAY, rank, place, rank)
                listed += 1
        ranks = _ends_of(needs) * has(hand, JOKER)
        while ranks:
            choices[listed] = move_of(PLAY, JOKER, place, lowest(ranks))
            listed, ranks = listed + 1, without_lowest(ranks)
    return listed


@compiled
def list_choices(table: Record, public: Record, plain: int) -> Any:
    """Put the moves that the policy chooses among in ``public.choices``, and count them. ``plain`` is the plain move."""
    if plain >= 0:
        plays = _list_plays(table, public.choices)
        public.choices[plays] = END
        return plays + table.has_played
    public.choices[0], public.choices[1] = plain, TAKE_STOCK
    return 2 if plain == TAKE_PILE and table.stock < table.stock_end else 1


@compiled
def part_for(table: Record, move: Any) -> Any:
    return TAKING if move < 0 else WITH_STOCK if table.stock < table.stock_end else WITHOUT_STOCK


@compiled
def is_scored(move: Any) -> Any:
    """The others are measured against ending the turn, or taking from the stock, which score 0."""
    return move >= 0 or move == TAKE_PILE


@compiled
def score(table: Record, public: Record, weights: Array, move: Any) -> Any:
    if not is_scored(move):
        return np.float32(0)
    first = part_for(table, move) * ROWS_OF_A_PART
    layer = accumulator.weighed_rows(features_of(table, public, move), weights, first)
    return accumulator.output(layer, weights, first + FEATURES)


@compiled
def next_move(table: Record, public: Record, weights: Array, heavy: bool) -> Any:
    """The policy's move if ``heavy``, and otherwise the plain one."""
    best = plain_move(table, public)
    choices = list_choices(table, public, best) if heavy and best != END else 1
    best_score = np.float32(-np.inf)
    for index in range(choices if choices > 1 else 0):
        move = np.int64(public.choices[index])
        found = score(table, public, weights, move)
        if found > best_score:
            best, best_score = move, found
    return best
