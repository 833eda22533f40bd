"""Laying out what a seat knows, for the kernel that deals the rest."""

from collections.abc import Iterable

import numpy as np

from hatred_nb.engine.cards import Card
from hatred_nb.engine.view import View
from hatred_nb.fast.classic.knowledge import Knowledge
from hatred_nb.fast.classic.layout import UNSEEN, empty_table
from hatred_nb.fast.layout import NOBODY, Array, Record


def _ranks(cards: Iterable[Card]) -> list[int]:
    return [card.rank for card in cards]


def seen_table(view: View) -> Array:
    """An array of one table, with the cards that the seat to move can see now."""
    tables = empty_table(view.rules)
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
    """Put on such a table the other cards that are known. Gives an array of one UNSEEN, for the rest."""
    unseens = np.zeros(1, UNSEEN)
    unseen = unseens[0]
    unseen["counts"] = known.unseen
    for name in ("drawable", "loose", "more_loose"):
        unseen[name] = getattr(known, name)
    for seat, (hand, pile) in enumerate(zip(known.hands, known.piles, strict=True)):
        unseen["in_hands"][seat] = in_hand = view.hand_sizes[seat] - len(hand)
        unseen["in_piles"][seat] = in_pile = view.pile_sizes[seat] - len(pile)
        table["hands"][seat, in_hand : in_hand + len(hand)] = _ranks(hand)
        table["piles"][seat, in_pile : in_pile + len(pile)] = _ranks(reversed(pile))
    for place, run in enumerate(view.centre):
        table["centre_sizes"][place], table["centre"][place, : len(run)] = len(run), _ranks(run)
    table["aside"][: len(view.set_aside)] = _ranks(view.set_aside)
    return unseens
