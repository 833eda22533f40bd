"""Measuring the policy's features. Each is scaled to be about 1."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import KING, QUEEN
from hatred_nb.fast.hatred.features import PlayFeatures, TakeFeatures
from hatred_nb.fast.hatred.kernels.turn import places_for
from hatred_nb.fast.kernels.bits import count, has, lowest
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.layout import Record

_F: Any = np.float32


@compiled
def _pile_top(table: Record, seat: Any) -> Any:
    return np.int64(table.cards[table.pile[seat]]) if table.pile[seat] < table.pile_end[seat] else -1


@compiled
def _rival(table: Record) -> Any:
    return np.uint64(1 - table.seat)


@compiled
def _pile_size(table: Record, seat: Any) -> Any:
    return _F(min(np.int64(table.pile_end[seat] - table.pile[seat]), 20)) * _F(0.1)


@compiled
def _stock_size(table: Record) -> Any:
    return _F(min(table.stock_end - table.stock, 60)) * _F(0.03)


@compiled
def play_features(table: Record, public: Record, fits: int, rank: int) -> PlayFeatures:
    seat, rival, at = np.uint64(table.seat), _rival(table), np.uint64(rank)
    hand, shows = np.int64(table.hand[seat]), np.int64(public.shows[rival])
    run, kings = lowest(~(hand >> rank)), np.int64(table.held[seat, KING])
    after_run = rank + run
    # numba cannot compile ``and``, ``or`` or ``if`` within so long a call.
    return PlayFeatures(
        bias=_F(1),
        holds_next=_F(has(hand, rank + 1)),
        holds_another=_F(table.held[seat, at] > 1),
        rival_shows_next=_F(has(shows, rank + 1)),
        rival_shows_same=_F(has(shows, rank)),
        next_fits_already=_F(has(fits, rank + 1)),
        fits_twice=_F(places_for(table, rank) > 1),
        brings_a_refill=_F(table.size[seat] <= table.hand_size),
        run_takes_in_king=_F(after_run > KING),
        run_length=_F(run) * _F(0.25),
        rival_shows_after_run=_F(has(shows, after_run)),
        holds_beyond_gap=_F(has(hand, after_run + 1)),
        own_share_of_rank=_F(table.held[seat, at]) / _F(public.left[at]),
        higher_ranks_held=_F(count(hand >> rank + 1)) * _F(0.25),
        higher_ranks_shown=_F(count(shows >> rank + 1)) * _F(0.25),
        own_pile_size=_pile_size(table, seat),
        rival_pile_size=_pile_size(table, rival),
        rival_can_play=_F(shows & fits != 0),
        other_rank_fits=_F(count(hand & fits) > 1),
        holds_king=_F(kings > 0),
        rival_shows_king=_F(has(shows, KING)),
        own_top_after_run=_F(_pile_top(table, seat) == after_run),
        rival_top_after_run=_F(_pile_top(table, rival) == after_run),
        left_of_rank=_F(min(np.int64(public.left[at]), 8)) * _F(0.25),
        kings_held=_F(min(kings, 4)) * _F(0.5),
        kings_shown=_F(min(np.int64(public.shown[rival, KING]), 4)) * _F(0.5),
        kings_left=_F(min(np.int64(public.left[KING]), 8)) * _F(0.25),
        stock_size=_stock_size(table),
        own_hand_size=_F(min(np.int64(table.size[seat]), 20)) * _F(0.1),
        rival_hand_size=_F(min(np.int64(table.size[rival]), 20)) * _F(0.1),
        king_lacks_only_queen=_F((kings > 0) & (after_run == QUEEN)),
        run_ends_at_queen=_F(after_run == KING),
    )


@compiled
def take_features(table: Record, fits: int) -> TakeFeatures:
    seat = np.uint64(table.seat)
    top = _pile_top(table, seat)
    return TakeFeatures(
        bias=_F(1),
        top_fits=_F(has(fits, top)),
        top_rank=_F(top) * _F(0.1),
        own_pile_size=_pile_size(table, seat),
        rival_pile_size=_pile_size(table, _rival(table)),
        stock_size=_stock_size(table),
        hand_is_short=_F(table.size[seat] < table.hand_size),
        ranks_that_fit=_F(count(fits)) * _F(0.25),
    )
