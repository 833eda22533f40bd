"""The policy of heavy playouts in the hatred style: a small network scores each move, and the best is made.

It reads only what the seat to move may know. ``hatred/training.py`` finds the weights.
"""

from typing import Any

import numpy as np

from hatred_nb.fast.hatred.kernels import turn
from hatred_nb.fast.hatred.kernels.features import play_features, take_features
from hatred_nb.fast.hatred.layout import END, TAKE_PILE, TAKE_STOCK
from hatred_nb.fast.hatred.networks import FIRST_NEURON, NEURONS, OUTPUT, TAKING, WITH_STOCK, WITHOUT_STOCK
from hatred_nb.fast.kernels.bits import count, lowest, without_lowest
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.kernels.moves import move_rank
from hatred_nb.fast.layout import Array, Record

_F: Any = np.float32


@compiled
def play_row(table: Record) -> Any:
    return WITH_STOCK if table.stock < table.stock_end else WITHOUT_STOCK


@compiled
def scaled_rank(rank: int) -> Any:
    return _F(rank - 7) * _F(1 / 6)


@compiled
def weighed(features: Any, weights: Array, row: int) -> Any:
    """Four sums side by side, which is quicker than one. So features come in fours."""
    a = b = c = d = _F(0)
    for index in range(0, len(features), 4):
        a += features[index] * weights[row, index]
        b += features[index + 1] * weights[row, index + 1]
        c += features[index + 2] * weights[row, index + 2]
        d += features[index + 3] * weights[row, index + 3]
    return a + b + (c + d)


@compiled
def neuron_output(features: Any, weights: Array, rank: int, neuron: int) -> Any:
    return max(
        _F(0),
        weighed(features, weights, FIRST_NEURON + neuron)
        + scaled_rank(rank) * weights[OUTPUT, NEURONS + neuron],
    )


@compiled
def play_score(table: Record, features: Any, weights: Array, rank: int) -> Any:
    """Ending the turn scores 0."""
    row = play_row(table)
    score = weighed(features, weights, row) + scaled_rank(rank) * weighed(features, weights, row + 1)
    if row == WITH_STOCK:
        for neuron in range(NEURONS):
            score += weights[OUTPUT, neuron] * neuron_output(features, weights, rank, neuron)
    return score


@compiled
def best_rank(table: Record, public: Record, weights: Array, fits: int) -> Any:
    """The rank to play, or -1 to end the turn."""
    ranks = np.int64(table.hand[np.uint64(table.seat)]) & fits
    if not table.has_played and count(ranks) == 1:
        return lowest(ranks)
    best, best_score = -1, _F(0 if table.has_played else -np.inf)
    while ranks:
        rank = lowest(ranks)
        score = play_score(table, play_features(table, public, fits, rank), weights, rank)
        if score > best_score:
            best, best_score = rank, score
        ranks = without_lowest(ranks)
    return best


@compiled
def make(table: Record, public: Record, move: int) -> None:
    """Make a move, written as in a log, and note what it shows."""
    seat = np.uint64(table.seat)
    if move >= 0:
        rank = np.uint64(move_rank(move))
        public.left[rank] -= 1
        if public.shown[seat, rank]:
            public.shown[seat, rank] -= 1
            public.shows[seat] ^= (public.shown[seat, rank] == 0) << move_rank(move)
        turn.play(table, move)
    elif move == END:
        turn.end(table)
    else:
        if move == TAKE_PILE:
            top = table.cards[table.pile[seat]]
            public.shown[seat, top] += 1
            public.shows[seat] |= 1 << top
        turn.take(table, move == TAKE_PILE)


@compiled
def next_move(table: Record, public: Record, weights: Array, heavy: bool) -> Any:
    """The policy's move if ``heavy``, and otherwise greedy's."""
    seat, fits = np.uint64(table.seat), turn.fitting(table)
    ranks = np.int64(table.hand[seat]) & fits
    if ranks:
        if heavy:
            rank = best_rank(table, public, weights, fits)
            if rank < 0:
                return END
            ranks = 1 << rank
        return turn.nth_play(table, ranks, 0)
    from_pile, from_stock = table.pile[seat] < table.pile_end[seat], table.stock < table.stock_end
    if table.has_played | table.has_taken or not from_pile | from_stock:
        return END
    if heavy and from_pile and from_stock:
        from_pile = weighed(take_features(table, fits), weights, TAKING) >= 0
    return TAKE_PILE if from_pile else TAKE_STOCK
