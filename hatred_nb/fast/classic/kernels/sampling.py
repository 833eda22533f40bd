"""Laying out what a seat knows, and dealing the rest at random in a way that agrees with it."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from hatred_nb.engine.cards import KING, Card
from hatred_nb.engine.view import View
from hatred_nb.fast.classic.knowledge import Knowledge
from hatred_nb.fast.classic.layout import TABLE
from hatred_nb.fast.kernels.bits import below, mix
from hatred_nb.fast.kernels.compiling import compiled, compiled_apart
from hatred_nb.fast.layout import MAX_CARDS, MAX_SEATS, NOBODY, Array, Record, empty_table

# Knowledge, with how many cards at the start of each hand and pile are not known; and room to deal in.
HIDDEN = np.dtype(
    [
        *((name, "i8", (KING + 1,)) for name in ("unseen", "drawable", "loose")),
        ("more_loose", "i8"),
        *((name, "i8", (MAX_SEATS,)) for name in ("in_hands", "in_piles")),
        ("cards", "u1", (MAX_CARDS,)),
    ]
)


def _ranks(cards: Iterable[Card]) -> list[int]:
    return [card.rank for card in cards]


def seen_table(view: View) -> Array:
    """An array of one table, with the cards that the seat to move can see now."""
    tables = empty_table(view.rules, TABLE)
    table, players = tables[0], view.rules.players
    table["seat"], table["turn"], table["winner"] = view.to_move, view.turns, NOBODY
    table["passes"], table["has_played"] = view.passes, view.has_played
    table["stock_size"], table["aside_size"] = view.stock_size, len(view.set_aside)
    table["hand_sizes"][:players], table["pile_sizes"][:players] = view.hand_sizes, view.pile_sizes
    table["tops"][: len(view.centre)] = view.centre_ranks
    table["hands"][view.seat, : len(view.hand)] = _ranks(view.hand)
    piles, sides, sizes = table["piles"], table["sides"], table["side_sizes"]
    for seat, top in enumerate(view.pile_tops):
        if top:
            piles[seat, view.pile_sizes[seat] - 1] = top.rank
        for side, cards in enumerate(view.side_piles[seat]):
            sizes[seat, side], sides[seat, side, : len(cards)] = len(cards), _ranks(cards)
    return tables


def add_known(table: Record, view: View, known: Knowledge) -> Array:
    """Put on such a table the other cards that are known. Gives an array of one HIDDEN, for the rest."""
    hiddens = np.zeros(1, HIDDEN)
    hidden = hiddens[0]
    for name in ("unseen", "drawable", "loose", "more_loose"):
        hidden[name] = getattr(known, name)
    for seat, (hand, pile) in enumerate(zip(known.hands, known.piles, strict=True)):
        hidden["in_hands"][seat] = in_hand = view.hand_sizes[seat] - len(hand)
        hidden["in_piles"][seat] = in_pile = view.pile_sizes[seat] - len(pile)
        table["hands"][seat, in_hand : in_hand + len(hand)] = _ranks(hand)
        table["piles"][seat, in_pile : in_pile + len(pile)] = _ranks(reversed(pile))
    for place, run in enumerate(view.centre):
        table["centre_sizes"][place], table["centre"][place, : len(run)] = len(run), _ranks(run)
    table["aside"][: len(view.set_aside)] = _ranks(view.set_aside)
    return hiddens


@compiled_apart
def _pick(cards: Array, first: Any, count: Any, stop: Any, key: Any) -> None:
    """Bring so many of cards[first:stop] to the front of them, at random."""
    for index in range(first, min(first + count, stop)):
        other = index + below(key, index + 1, stop - index)
        cards[index], cards[other] = cards[other], cards[index]


@compiled
def deal_unseen(table: Record, hidden: Record, key: Any) -> None:
    """The cards are put in order: for the stock, then for the hands, then for the piles.

    They start in four groups: loose and drawable, only drawable, only loose, and neither.
    """
    cards, none = hidden.cards, np.int64(0)
    count = sure = drawable = older = in_hands = none
    for group in range(4):
        for rank in range(KING + 1):
            loose, may_be_drawn = hidden.loose[rank], hidden.drawable[rank]
            both = min(loose, may_be_drawn)
            sizes = both, may_be_drawn - both, loose - both, hidden.unseen[rank] - max(loose, may_be_drawn)
            for _ in range(sizes[group]):
                cards[count] = rank
                count += 1
            sure += sizes[group] * (group == 0)
            drawable += sizes[group] * (group <= 1)
            older += sizes[group] * (group == 2)
    for seat in range(table.players):
        in_hands += hidden.in_hands[seat]
    _pick(cards, sure, hidden.more_loose, drawable, mix(key))
    loose = sure + hidden.more_loose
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
        for index in range(hidden.in_hands[seat]):
            table.hands[seat, index] = cards[dealt + index]
        dealt += hidden.in_hands[seat]
    for seat in range(table.players):
        for index in range(hidden.in_piles[seat]):
            table.piles[seat, index] = cards[dealt + index]
        dealt += hidden.in_piles[seat]
    table.generator = mix(~key)
