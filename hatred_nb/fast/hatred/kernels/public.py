"""Makes moves while updating the PUBLIC record, which holds what every seat can know."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import JOKER, KING
from hatred_nb.fast.hatred.kernels import turn
from hatred_nb.fast.hatred.layout import END, RANK_SLOTS, TAKE_PILE
from hatred_nb.fast.kernels.bits import has, move_rank
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.layout import Record


@compiled
def _drew(public: Record, seat: Any, cards: int) -> None:
    public.hidden[seat] += cards
    public.lacks[seat] = 0
    for rank in range(RANK_SLOTS):
        public.may_be[seat, rank] += cards


@compiled
def _had_none(public: Record, seat: Any, fits: int) -> None:
    if fits & ~np.int64(public.lacks[seat]):
        public.lacks[seat] |= fits
        for rank in range(RANK_SLOTS):
            public.may_be[seat, rank] *= has(~fits, rank)


@compiled
def after_deal(table: Record, public: Record) -> None:
    for rank in range(KING + 1):
        public.left[rank] = table.jokers if rank == JOKER else 4 * table.decks
    for seat in range(table.players):
        public.shows[seat] = public.hidden[seat] = public.single_plays[seat] = 0
        for rank in range(KING + 1):
            public.shown[seat, rank] = public.may_be[seat, rank] = 0
        _drew(public, seat, table.hand_size)


@compiled
def make(table: Record, public: Record, move: int) -> None:
    """Makes a packed move, and records what it reveals."""
    seat = np.uint64(table.seat)
    if move >= 0:
        rank = np.uint64(move_rank(move))
        public.left[rank] -= 1
        if public.shown[seat, rank]:
            public.shown[seat, rank] -= 1
            public.shows[seat] ^= (public.shown[seat, rank] == 0) << move_rank(move)
        else:
            public.hidden[seat] -= 1
        public.single_plays[seat] = 0 if table.has_played else public.single_plays[seat] + 1
        turn.play(table, move)
        return
    if not table.has_played:
        _had_none(public, seat, turn.fitting(table))
    stock = table.stock
    if move == END:
        turn.end(table)
    else:
        if move == TAKE_PILE:
            top = table.cards[table.pile[seat]]
            public.shown[seat, top] += 1
            public.shows[seat] |= 1 << top
        turn.take(table, move == TAKE_PILE)
    if table.stock > stock:
        _drew(public, seat, table.stock - stock)
