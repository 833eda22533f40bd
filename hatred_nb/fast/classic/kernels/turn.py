"""The deal and the moves of the classic style, as in ``engine/classic.py``."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import ACE, JOKER, KING, QUEEN
from hatred_nb.engine.classic import LAST_TURN, STUCK_ROUNDS
from hatred_nb.fast.classic.layout import DISCARD, HAND, PILE, SIDES
from hatred_nb.fast.kernels.bits import GAMMA, move_counts_as, move_kind, move_place, move_rank
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.kernels.deal import card_count, highest_pile, seat_after_dealer, shuffle
from hatred_nb.fast.layout import NOBODY, Array, Record

_NATURAL = (2 << QUEEN) - (1 << ACE)


@compiled
def is_wild(rank: Any) -> Any:
    return (rank == JOKER) | (rank == KING)


@compiled
def needs_after(table: Record, top: Any) -> Any:
    """Returns a mask of the ranks that fit on ``top``, which is 0 for an empty centre pile."""
    wide = table.any_higher if top else table.any_start
    return 2 << top | _NATURAL & -(2 << top) & -wide


@compiled
def pile_top(table: Record, seat: Any) -> Any:
    return np.int64(table.piles[seat, table.pile_sizes[seat] - 1])


@compiled
def deal(table: Record, number: Any, starter: Any, unshuffled: Array, deck: Array) -> None:
    """Deals the cards of a deal number. ``deck`` is scratch space for the shuffle."""
    cards, players = card_count(table), table.players
    for index in range(cards):
        deck[index] = unshuffled[index]
    shuffle(deck, cards, number)
    first = seat_after_dealer(table, number)
    for player in range(players):
        seat = (first + player) % players
        table.pile_sizes[seat], table.hand_sizes[seat] = table.pile_size, table.hand_size
        for depth in range(table.pile_size):
            table.piles[seat, depth] = deck[depth * players + player]
        for index in range(table.hand_size):
            table.hands[seat, index] = deck[(table.pile_size + index) * players + player]
        for side in range(SIDES):
            table.side_sizes[seat, side] = 0
    table.stock_size = cards - players * (table.pile_size + table.hand_size)
    for index in range(table.stock_size):
        table.stock[index] = deck[cards - 1 - index]
    for place in range(table.centre_piles):
        table.tops[place] = table.centre_sizes[place] = 0
    table.seat = (first + highest_pile(table, deck)) % players if starter == NOBODY else starter
    table.turn, table.winner, table.generator = 1, NOBODY, number + GAMMA * np.uint64(cards)
    table.moves = table.passes = table.has_played = table.over = table.aside_size = 0


@compiled
def _refill(table: Record) -> None:
    seat = table.seat
    while table.hand_sizes[seat] < table.hand_size and table.stock_size + table.aside_size:
        if not table.stock_size:
            cards = table.aside_size
            shuffle(table.aside, cards, table.generator)
            table.generator += GAMMA * np.uint64(cards - 1)
            for index in range(cards):
                table.stock[index] = table.aside[cards - 1 - index]
            table.stock_size, table.aside_size = cards, 0
        table.stock_size -= 1
        table.hands[seat, table.hand_sizes[seat]] = table.stock[table.stock_size]
        table.hand_sizes[seat] += 1


@compiled
def _leave_hand(table: Record, rank: Any) -> None:
    seat, found = table.seat, False
    table.hand_sizes[seat] -= 1
    for index in range(table.hand_sizes[seat]):
        found |= table.hands[seat, index] == rank
        table.hands[seat, index] = table.hands[seat, index + found]


@compiled
def _build(table: Record, rank: Any, place: Any, counts_as: Any) -> None:
    table.centre[place, table.centre_sizes[place]] = rank
    table.centre_sizes[place] += 1
    table.tops[place], table.has_played = counts_as, 1
    if counts_as == QUEEN:
        for index in range(table.centre_sizes[place]):
            table.aside[table.aside_size] = table.centre[place, index]
            table.aside_size += 1
        table.tops[place] = table.centre_sizes[place] = 0


@compiled
def _end_turn(table: Record) -> None:
    table.passes = 0 if table.has_played or table.stock_size + table.aside_size else table.passes + 1
    table.has_played = 0
    if table.passes < STUCK_ROUNDS * table.players and table.turn < LAST_TURN:
        table.seat = table.seat + 1 if table.seat + 1 < table.players else 0
        table.turn += 1
        return
    table.over, smallest = 1, table.pile_sizes[0] + 1
    for seat in range(table.players):
        if table.pile_sizes[seat] <= smallest:
            table.winner = NOBODY if table.pile_sizes[seat] == smallest else seat
            smallest = table.pile_sizes[seat]


@compiled
def make(table: Record, move: Any) -> None:
    seat, kind, rank, place = table.seat, move_kind(move), move_rank(move), move_place(move)
    table.moves += 1
    if (kind == HAND) | (kind == DISCARD):
        _leave_hand(table, rank)
    if kind == DISCARD:
        table.sides[seat, place, table.side_sizes[seat, place]] = rank
        table.side_sizes[seat, place] += 1
    if kind >= DISCARD:
        _end_turn(table)
    else:
        _build(table, rank, place, move_counts_as(move))
    if kind < SIDES:
        table.side_sizes[seat, kind] -= 1
    elif kind == PILE:
        table.pile_sizes[seat] -= 1
        if not table.pile_sizes[seat]:
            table.over, table.winner = 1, seat
    elif not table.over and (kind >= DISCARD or not table.hand_sizes[seat]):
        _refill(table)
