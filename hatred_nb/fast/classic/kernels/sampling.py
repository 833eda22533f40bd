"""Dealing the unseen cards at random, in a way that agrees with what a seat knows: a determinization."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import KING
from hatred_nb.fast.kernels.bits import below, mix
from hatred_nb.fast.kernels.compiling import compiled, compiled_apart
from hatred_nb.fast.layout import Array, Record


@compiled_apart
def _pick(cards: Array, first: Any, count: Any, stop: Any, key: Any) -> None:
    """Bring so many of cards[first:stop] to the front of them, at random."""
    for index in range(first, min(first + count, stop)):
        other = index + below(key, index + 1, stop - index)
        cards[index], cards[other] = cards[other], cards[index]


@compiled
def deal_unseen(table: Record, unseen: Record, key: Any) -> None:
    """The cards are put in order: for the stock, then for the hands, then for the piles.

    They start in four groups: loose and drawable, only drawable, only loose, and neither.
    """
    cards, none = unseen.cards, np.int64(0)
    count = sure = drawable = older = in_hands = none
    for group in range(4):
        for rank in range(KING + 1):
            loose, may_be_drawn = unseen.loose[rank], unseen.drawable[rank]
            both = min(loose, may_be_drawn)
            sizes = both, may_be_drawn - both, loose - both, unseen.counts[rank] - max(loose, may_be_drawn)
            for _ in range(sizes[group]):
                cards[count] = rank
                count += 1
            sure += sizes[group] * (group == 0)
            drawable += sizes[group] * (group <= 1)
            older += sizes[group] * (group == 2)
    for seat in range(table.players):
        in_hands += unseen.in_hands[seat]
    _pick(cards, sure, unseen.more_loose, drawable, mix(key))
    loose = sure + unseen.more_loose
    _pick(cards, none, table.stock_size, loose, mix(key + np.uint64(1 << 62)))
    for index in range(drawable, drawable + older):
        cards[loose], cards[index] = cards[index], cards[loose]
        loose += 1
    _pick(cards, loose, count, count, mix(key + np.uint64(2 << 62)))
    dealt = table.stock_size
    _pick(cards, dealt, count, dealt + in_hands, mix(key + np.uint64(3 << 62)))
    for index in range(dealt):
        table.stock[index] = cards[index]
    for seat in range(table.players):
        for index in range(unseen.in_hands[seat]):
            table.hands[seat, index] = cards[dealt + index]
        dealt += unseen.in_hands[seat]
    for seat in range(table.players):
        for index in range(unseen.in_piles[seat]):
            table.piles[seat, index] = cards[dealt + index]
        dealt += unseen.in_piles[seat]
    table.generator = mix(~key)
