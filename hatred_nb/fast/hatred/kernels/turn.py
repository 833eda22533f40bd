"""The deal and the moves of the hatred style, as in ``engine/hatred.py``."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import ACE, JOKER, KING
from hatred_nb.fast.hatred.layout import END, PLAY, TAKE_PILE, TAKE_STOCK, WORDS
from hatred_nb.fast.kernels.bits import (
    count,
    has,
    lowest,
    move_counts_as,
    move_of,
    move_place,
    move_rank,
    nth_bit,
    without_lowest,
)
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.kernels.deal import card_count, highest_pile, seat_after_dealer, shuffle
from hatred_nb.fast.layout import NOBODY, Array, Record

_NATURAL = (1 << KING + 1) - (1 << ACE)
_EACH_PLACE = 0x0001_0001_0001_0001  # multiplying a mask by this repeats it in all four places of a word


@compiled
def needs_after(table: Record, top: int) -> Any:
    """Returns a mask of the ranks that fit on ``top``, which is 0 for an empty centre pile."""
    wide = table.any_higher & (top != 0) | (table.any_start | table.blocked) & (top == 0)
    return 2 << top | _NATURAL & -(2 << top) & -wide


@compiled
def _set_top(table: Record, place: int, top: int) -> None:
    word, shift = np.uint64(place >> 2), (place & 3) * 16
    table.needs[word] = table.needs[word] & ~(0xFFFF << shift) | needs_after(table, top) << shift


@compiled
def clear_centre(table: Record) -> None:
    for place in range(table.centre_piles):
        _set_top(table, place, 0)


@compiled
def fitting(table: Record) -> Any:
    """Returns a mask of the ranks that fit some centre pile. A joker always fits."""
    mask = 1 << JOKER
    for word in range(WORDS):
        mask |= table.needs[word]
    mask |= mask >> 32
    return (mask | mask >> 16) & 0xFFFF


@compiled
def needs_of(table: Record, place: int) -> Any:
    return table.needs[np.uint64(place >> 2)] >> (place & 3) * 16 & 0xFFFF


@compiled
def top_of(table: Record, place: int) -> Any:
    """Returns the rank on a centre pile, or 0 if it is empty."""
    return lowest(needs_of(table, place)) - 1


@compiled
def tops_that_take(table: Record, rank: int) -> Any:
    """Returns a mask of the tops that a natural rank fits on."""
    return 1 << rank - 1 | (1 << rank) - 2 & -table.any_higher | table.any_start | table.blocked


@compiled
def fitting_after(table: Record, move: int) -> Any:
    """Returns what ``fitting`` will be after this play."""
    mask = 1 << JOKER | needs_after(table, move_counts_as(move) % KING)
    for place in range(table.centre_piles):
        mask |= needs_of(table, place) * (place != move_place(move))
    return mask


@compiled
def places_for(table: Record, rank: int) -> Any:
    """Returns how many centre piles a rank fits."""
    places = 0
    for word in range(WORDS):
        places += count(table.needs[word] & _EACH_PLACE << rank)
    return places


@compiled
def give(table: Record, seat: int, rank: int) -> None:
    index = np.uint64(seat)  # unsigned, so that numba omits its check for a negative index
    table.held[index, rank] += 1
    table.hand[index] |= 1 << rank
    table.size[index] += 1


@compiled
def deal(table: Record, number: Any, starter: int, unshuffled: Array, deck: Array) -> None:
    """Deals the cards of a deal number. ``deck`` is scratch space for the shuffle."""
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
    clear_centre(table)


@compiled
def play(table: Record, move: int) -> None:
    seat, rank, counts_as = np.uint64(table.seat), move_rank(move), move_counts_as(move)
    left = table.held[seat, np.uint64(rank)] - 1
    table.held[seat, np.uint64(rank)] = left
    table.hand[seat] ^= (left == 0) << rank
    table.size[seat] -= 1
    _set_top(table, move_place(move), counts_as * (counts_as != KING))
    table.has_played = 1
    table.moves += 1
    if table.size[seat] + table.pile_end[seat] == table.pile[seat]:
        table.winner = table.seat


@compiled
def take(table: Record, from_pile: bool) -> None:
    seat = np.uint64(table.seat)
    give(table, table.seat, table.cards[table.pile[seat] if from_pile else table.stock])
    table.pile[seat] += from_pile
    table.stock += not from_pile
    table.has_taken = 1
    table.moves += 1


@compiled
def end(table: Record) -> None:
    seat = table.seat
    if table.has_played:
        for _ in range(min(table.hand_size - table.size[seat], table.stock_end - table.stock)):
            give(table, seat, table.cards[table.stock])
            table.stock += 1
    table.passes = 0 if table.has_played | table.has_taken else table.passes + 1
    table.seat = seat + 1 if seat + 1 < table.players else 0
    table.has_played = table.has_taken = 0
    table.turn += 1
    table.moves += 1
    if table.passes == table.players:
        table.passes, table.blocked = 0, 1
        clear_centre(table)


@compiled
def count_plays(table: Record) -> Any:
    hand, plays = table.hand[table.seat], 0
    for word in range(WORDS):
        plays += count(table.needs[word] & hand * _EACH_PLACE) + count(table.needs[word]) * has(hand, JOKER)
    return plays


@compiled
def nth_play(table: Record, ranks: int, n: int) -> Any:
    """Returns the play at index ``n`` of the legal moves. ``ranks`` is a mask of the ranks that are held and fit."""
    ranks &= _NATURAL
    while True:
        # Each set bit is a play: a place, and the rank that the card counts as there.
        rank = lowest(ranks) if ranks else JOKER
        wanted = _EACH_PLACE << rank if ranks else -1
        for word in range(WORDS):
            plays = table.needs[word] & wanted
            if n < count(plays):
                bit = nth_bit(plays, n)
                return move_of(PLAY, rank, 4 * word + (bit >> 4), bit & 15)
            n -= count(plays)
        ranks = without_lowest(ranks)


@compiled
def pile_size(table: Record, seat: Any) -> Any:
    return np.int64(table.pile_end[seat]) - np.int64(table.pile[seat])


@compiled
def count_moves(table: Record) -> Any:
    if table.hand[table.seat] & fitting(table):
        return count_plays(table) + table.has_played
    may_take = not (table.has_played | table.has_taken)
    return 2 if may_take and pile_size(table, table.seat) and table.stock < table.stock_end else 1


@compiled
def nth_move(table: Record, n: Any) -> Any:
    """Returns the move at index ``n`` of the legal moves."""
    ranks = table.hand[table.seat] & fitting(table)
    if ranks:
        return nth_play(table, ranks, n) if n == 0 or n < count_plays(table) else END
    if table.has_played | table.has_taken:
        return END
    if n == 0 and pile_size(table, table.seat):
        return TAKE_PILE
    return TAKE_STOCK if table.stock < table.stock_end else END
