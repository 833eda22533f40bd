"""Laying out what a seat knows, for the kernel that deals the rest."""

from itertools import chain

import numpy as np

from hatred_nb.engine.cards import JOKER, KING, Card
from hatred_nb.engine.position import Position
from hatred_nb.engine.view import View
from hatred_nb.fast.hatred.knowledge import Knowledge
from hatred_nb.fast.hatred.layout import GAP, PUBLIC, packed
from hatred_nb.fast.layout import NOBODY, Array, Record


def known_table(view: View, known: Knowledge) -> Array:
    """An array of one table, with the cards that are known."""
    return packed(_with_blanks(view, known))


def gaps_in(table: Record, known: Knowledge) -> Array:
    """A GAP for each other card. Those in hands come first, beginning with the one that is hardest to fill."""
    gaps = [(seat, barred, 0, 0) for seat, masks in enumerate(known.barred) for barred in masks]
    gaps.sort(key=lambda gap: -gap[1].bit_count())
    spans = [
        range(int(table["pile"][seat]) + len(pile), int(table["pile_end"][seat]))
        for seat, pile in enumerate(known.piles)
    ]
    gaps += [(NOBODY, 0, place, 0) for place in chain(*spans, range(table["stock"], table["stock_end"]))]
    return np.array(gaps, GAP)


def publics_of(known: Knowledge) -> Array:
    """An array of two PUBLIC: what everybody knows now, and room for a playout's copy."""
    publics = np.zeros(2, PUBLIC)
    left, shown, shows = list(known.unseen), publics["shown"][0], publics["shows"][0]
    for card in chain(*known.hands, *known.piles):
        left[card.rank] += 1
    publics["left"][0] = left
    for seat, cards in enumerate(known.shown):
        for card in cards:
            shown[seat, card.rank] += 1
            shows[seat] |= 1 << card.rank
    for seat, masks in enumerate(known.hidden):
        may_be = [sum(not mask >> rank & 1 for mask in masks) for rank in range(KING + 1)]
        publics["hidden"][0, seat], publics["may_be"][0, seat, : KING + 1] = len(masks), may_be
        publics["lacks"][0, seat] = sum(1 << rank for rank, cards in enumerate(may_be) if not cards)
        publics["single_plays"][0, seat] = known.single_plays[seat]
    return publics


def _with_blanks(view: View, known: Knowledge) -> Position:
    """The position with only the known cards in the hands, and a blank for any other that is not known."""
    blank = (Card(JOKER, ""),)
    return Position(
        view.rules,
        hands=tuple(map(tuple, known.hands)),
        piles=tuple(
            (*pile, *blank * (size - len(pile)))
            for pile, size in zip(known.piles, view.pile_sizes, strict=True)
        ),
        stock=blank * view.stock_size,
        centre=view.centre,
        centre_ranks=view.centre_ranks,
        seat=view.to_move or 0,
        has_played=view.has_played,
        has_taken=view.has_taken,
        passes=view.passes,
        blocked=view.blocked,
    )
