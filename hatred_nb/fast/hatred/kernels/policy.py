"""Careful play in the hatred style: a small network scores each move from its signs, and the best is made.

It reads only what the seat to move may know. ``training.py`` finds the weights.
"""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import KING
from hatred_nb.engine.rules import Rules
from hatred_nb.fast.hatred.kernels import turn as hatred
from hatred_nb.fast.kernels.bits import count, lowest
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.layout import MAX_SEATS, WORDS, Array, Record

# What everybody knows, beyond the table.
PUBLIC = np.dtype(
    [
        ("shown", "u1", (MAX_SEATS, KING + 1)),  # how many cards of each rank went into each hand face up
        ("shows", "u2", (MAX_SEATS,)),  # a mask of those ranks
        ("left", "u1", (KING + 1,)),  # how many of each rank are yet to be played
    ],
    align=True,
)

SIGNS = 32
UNITS = 8  # of a hidden layer, which adds to the score of a play while the stock lasts
# Rows of the weights. A play has two: one for any rank, and one that grows with the rank. Each unit has
# a row, and OUTPUT has what each unit adds, and then how much the rank counts for each.
WITH_STOCK, WITHOUT_STOCK, TAKING, OUTPUT, FIRST_UNIT = 0, 2, 4, 5, 6
ROWS = FIRST_UNIT + UNITS

_F: Any = np.float32
_EACH_PLACE = 0x0001_0001_0001_0001


def covers(rules: Rules) -> bool:
    """Under other rules careful play is no better than greedy play, and under some it is far worse."""
    return rules.players == 2 and not (rules.jokers or rules.any_start or rules.any_higher)


@compiled
def _pile_top(table: Record, seat: Any) -> Any:
    return np.int64(table.cards[table.pile[seat]]) if table.pile[seat] < table.pile_end[seat] else -1


@compiled
def _rival(table: Record) -> Any:
    return np.uint64(1 - table.seat)


@compiled
def play_signs(table: Record, public: Record, fits: int, rank: int) -> Any:
    """What speaks for or against playing this rank."""
    seat, rival, at = np.uint64(table.seat), _rival(table), np.uint64(rank)
    hand, shows = np.int64(table.hand[seat]), np.int64(public.shows[rival])
    run = lowest(~(hand >> rank))  # how many ranks in a row the hand has, from this one up
    kings, places = np.int64(table.held[seat, KING]), 0
    for word in range(WORDS):
        places += count(table.needs[word] & _EACH_PLACE << rank)
    # numba cannot compile one tuple of over 30 items.
    return (  # noqa: RUF005
        _F(1),
        _F(hand >> rank + 1 & 1),
        _F(table.held[seat, at] > 1),
        _F(shows >> rank + 1 & 1),
        _F(shows >> rank & 1),
        _F(fits >> rank + 1 & 1),
        _F(places > 1),
        _F(table.size[seat] <= table.hand_size),
        _F(rank + run > KING),
        _F(run) * _F(0.25),
        _F(shows >> rank + run & 1),
        _F(hand >> rank + run + 1 & 1),
        _F(table.held[seat, at]) / _F(public.left[at]),
        _F(count(hand >> rank + 1)) * _F(0.25),
        _F(count(shows >> rank + 1)) * _F(0.25),
        _F(min(np.int64(table.pile_end[seat] - table.pile[seat]), 20)) * _F(0.1),
        _F(min(np.int64(table.pile_end[rival] - table.pile[rival]), 20)) * _F(0.1),
        _F(shows & fits != 0),
        _F(count(hand & fits) > 1),
        _F(kings > 0),
        _F(shows >> KING & 1),
        _F(_pile_top(table, seat) == rank + run),
        _F(_pile_top(table, rival) == rank + run),
        _F(min(np.int64(public.left[at]), 8)) * _F(0.25),
    ) + (
        _F(min(kings, 4)) * _F(0.5),
        _F(min(np.int64(public.shown[rival, KING]), 4)) * _F(0.5),
        _F(min(np.int64(public.left[KING]), 8)) * _F(0.25),
        _F(min(table.stock_end - table.stock, 60)) * _F(0.03),
        _F(min(np.int64(table.size[seat]), 20)) * _F(0.1),
        _F(min(np.int64(table.size[rival]), 20)) * _F(0.1),
        _F(kings > 0 and rank + run == KING - 1),
        _F(rank + run == KING),
    )


@compiled
def take_signs(table: Record, public: Record, fits: int) -> Any:
    """What speaks for or against the pile, where the stock may be taken from instead."""
    seat, rival = np.uint64(table.seat), _rival(table)
    top = _pile_top(table, seat)
    return (
        _F(1),
        _F(fits >> top & 1),
        _F(top) * _F(0.1),
        _F(min(np.int64(table.pile_end[seat] - table.pile[seat]), 20)) * _F(0.1),
        _F(min(np.int64(table.pile_end[rival] - table.pile[rival]), 20)) * _F(0.1),
        _F(min(table.stock_end - table.stock, 60)) * _F(0.03),
        _F(table.size[seat] < table.hand_size),
        _F(count(fits)) * _F(0.25),
    )


@compiled
def play_row(table: Record) -> Any:
    return WITH_STOCK if table.stock < table.stock_end else WITHOUT_STOCK


@compiled
def height(rank: int) -> Any:
    return _F(rank - 7) * _F(1 / 6)


@compiled
def weighed(signs: Any, weights: Array, row: int) -> Any:
    """Four sums side by side, which is quicker than one."""
    a = b = c = d = _F(0)
    for index in range(0, len(signs), 4):
        a += signs[index] * weights[row, index]
        b += signs[index + 1] * weights[row, index + 1]
        c += signs[index + 2] * weights[row, index + 2]
        d += signs[index + 3] * weights[row, index + 3]
    return a + b + (c + d)


@compiled
def unit_output(signs: Any, weights: Array, rank: int, unit: int) -> Any:
    return max(
        _F(0), weighed(signs, weights, FIRST_UNIT + unit) + height(rank) * weights[OUTPUT, UNITS + unit]
    )


@compiled
def play_score(table: Record, signs: Any, weights: Array, rank: int) -> Any:
    """Ending the turn scores 0."""
    row = play_row(table)
    score = weighed(signs, weights, row) + height(rank) * weighed(signs, weights, row + 1)
    if row == WITH_STOCK:
        for unit in range(UNITS):
            score += weights[OUTPUT, unit] * unit_output(signs, weights, rank, unit)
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
        score = play_score(table, play_signs(table, public, fits, rank), weights, rank)
        if score > best_score:
            best, best_score = rank, score
        ranks &= ranks - 1
    return best


@compiled
def make(table: Record, public: Record, move: int) -> None:
    """Make a move, written as in a log, and note what it shows."""
    seat = np.uint64(table.seat)
    if move >= 0:
        rank = np.uint64(move >> 8)
        public.left[rank] -= 1
        if public.shown[seat, rank]:
            public.shown[seat, rank] -= 1
            public.shows[seat] ^= (public.shown[seat, rank] == 0) << (move >> 8)
        hatred.play(table, move >> 8, move >> 4 & 15, move & 15)
    elif move == hatred.END:
        hatred.end(table)
    else:
        if move == hatred.TAKE_PILE:
            top = table.cards[table.pile[seat]]
            public.shown[seat, top] += 1
            public.shows[seat] |= 1 << top
        hatred.take(table, move == hatred.TAKE_PILE)


@compiled
def next_move(table: Record, public: Record, weights: Array, is_careful: bool) -> Any:
    """The move of careful play, or else of greedy play."""
    seat, fits = np.uint64(table.seat), hatred.fitting(table)
    ranks = np.int64(table.hand[seat]) & fits
    if ranks:
        if is_careful:
            rank = best_rank(table, public, weights, fits)
            if rank < 0:
                return hatred.END
            ranks = 1 << rank
        return hatred.nth_play(table, ranks, 0)
    from_pile, from_stock = table.pile[seat] < table.pile_end[seat], table.stock < table.stock_end
    if table.has_played | table.has_taken or not from_pile | from_stock:
        return hatred.END
    if is_careful and from_pile and from_stock:
        from_pile = weighed(take_signs(table, public, fits), weights, TAKING) >= 0
    return hatred.TAKE_PILE if from_pile else hatred.TAKE_STOCK
