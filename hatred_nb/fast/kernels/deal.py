"""The parts of the deal that both styles share, as in ``engine/deal.py``.

Until the lot is drawn, players are numbered from the one after the dealer.
"""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import JOKER, KING
from hatred_nb.fast.kernels.bits import below, has, lowest, without_lowest
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.layout import Array, Record


@compiled
def card_count(table: Record) -> Any:
    return 52 * table.decks + table.jokers


@compiled
def fill_unshuffled(table: Record, deck: Array) -> None:
    for index in range(card_count(table)):
        deck[index] = index % 52 // 4 + 1 if index < 52 * table.decks else JOKER


@compiled
def shuffle(deck: Array, cards: Any, state: Any) -> None:
    """Shuffles the first ``cards`` cards of the deck, with ``cards - 1`` draws from a generator in this state."""
    for index in range(cards - 1, 0, -1):
        here, other = np.uint64(index), np.uint64(below(state, cards - index, index + 1))
        deck[here], deck[other] = deck[other], deck[here]


@compiled
def seat_after_dealer(table: Record, number: Any) -> Any:
    """Returns the seat after the dealer. The dealer is chosen by the draw that follows the shuffle."""
    return (below(number, card_count(table), table.players) + 1) % table.players


@compiled
def highest_pile(table: Record, deck: Array) -> Any:
    """Returns the player who wins the opening comparison."""
    tied = (1 << table.players) - 1
    depth = table.pile_size - 1
    while depth >= 0 and without_lowest(tied):
        best, leaders = 0, 0
        for player in range(table.players):
            card = deck[depth * table.players + player]
            rank = (KING if card == JOKER else card) * has(tied, player)
            leaders = leaders * (rank <= best) | (rank >= best) << player
            best = max(best, rank)
        tied = leaders
        depth -= 1
    return lowest(tied)
