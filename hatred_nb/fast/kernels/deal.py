"""The deal, as in ``engine/deal.py``. Until the lot is drawn, players count from the one after the dealer."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import JOKER, KING
from hatred_nb.fast.kernels.bits import below, lowest
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.layout import NOBODY, Array, Record


@compiled
def card_count(table: Record) -> Any:
    return 52 * table.decks + table.jokers


@compiled
def fill_unshuffled(table: Record, deck: Array) -> None:
    for index in range(card_count(table)):
        deck[index] = index % 52 // 4 + 1 if index < 52 * table.decks else JOKER


@compiled
def shuffle(deck: Array, cards: Any, state: Any) -> None:
    """Shuffle the first so many cards, with one draw fewer than that from a generator in this state."""
    for index in range(cards - 1, 0, -1):
        here, other = np.uint64(index), np.uint64(below(state, cards - index, index + 1))
        deck[here], deck[other] = deck[other], deck[here]


@compiled
def seat_after_dealer(table: Record, number: Any) -> Any:
    """The lot is the draw that follows the shuffle."""
    return (below(number, card_count(table), table.players) + 1) % table.players


@compiled
def highest_pile(table: Record, deck: Array) -> Any:
    """Which player wins the opening comparison."""
    tied = (1 << table.players) - 1
    depth = table.pile_size - 1
    while depth >= 0 and tied & (tied - 1):
        best, leaders = 0, 0
        for player in range(table.players):
            card = deck[depth * table.players + player]
            rank = (KING if card == JOKER else card) * (tied >> player & 1)
            leaders = leaders * (rank <= best) | (rank >= best) << player
            best = max(best, rank)
        tied = leaders
        depth -= 1
    return lowest(tied)


@compiled
def give(table: Record, seat: int, rank: int) -> None:
    index = np.uint64(seat)  # unsigned, so that numba need not allow for an index from the end
    table.held[index, rank] += 1
    table.hand[index] |= 1 << rank
    table.size[index] += 1


@compiled
def deal(table: Record, number: Any, starter: int, unshuffled: Array, deck: Array) -> None:
    """Lay out a deal number's cards, all but the centre. ``deck`` is room to shuffle in."""
    cards, players, pile_size = card_count(table), table.players, table.pile_size
    for index in range(cards):
        deck[index] = unshuffled[index]
    shuffle(deck, cards, number)
    first = seat_after_dealer(table, number)
    table.stock, table.stock_end = players * (pile_size + table.hand_size), cards
    for player in range(players):
        seat = (first + player) % players
        table.pile[seat], table.pile_end[seat] = seat * pile_size, (seat + 1) * pile_size
        for depth in range(pile_size):
            table.cards[np.uint64((seat + 1) * pile_size - 1 - depth)] = deck[
                np.uint64(depth * players + player)
            ]
        table.hand[seat] = table.size[seat] = 0
        for rank in range(KING + 1):
            table.held[seat, rank] = 0
        for depth in range(pile_size, pile_size + table.hand_size):
            give(table, seat, deck[depth * players + player])
    for index in range(table.stock, cards):
        table.cards[np.uint64(index)] = deck[np.uint64(index)]
    table.seat = (first + highest_pile(table, deck)) % players if starter == NOBODY else starter
    table.turn, table.winner = 1, NOBODY
    table.moves = table.passes = table.has_played = table.has_taken = table.blocked = 0
