"""A turn in the hatred style, as in ``engine/hatred.py``: the three moves, and playing a game out."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import ACE, JOKER, KING
from hatred_nb.fast import RANDOM
from hatred_nb.fast.kernels.bits import below, bot_key, count, lowest, nth_bit
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.kernels.deal import give
from hatred_nb.fast.layout import NOBODY, WORDS, Array, Record

# A move in a log. A play is rank << 8 | place << 4 | the rank that the card counts as.
END, TAKE_PILE, TAKE_STOCK = -1, -2, -3

_NATURAL = (1 << KING + 1) - (1 << ACE)
_EACH_PLACE = 0x0001_0001_0001_0001


@compiled
def needs_after(table: Record, top: int) -> Any:
    """A mask of the ranks that fit on this one, or on an empty place if it is 0."""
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
    """A mask of the ranks that fit somewhere. A joker always does."""
    mask = 1 << JOKER
    for word in range(WORDS):
        mask |= table.needs[word]
    mask |= mask >> 32
    return (mask | mask >> 16) & 0xFFFF


@compiled
def play(table: Record, rank: int, place: int, counts_as: int) -> None:
    seat = np.uint64(table.seat)
    left = table.held[seat, np.uint64(rank)] - 1
    table.held[seat, np.uint64(rank)] = left
    table.hand[seat] ^= (left == 0) << rank
    table.size[seat] -= 1
    _set_top(table, place, counts_as * (counts_as != KING))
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
        plays += count(table.needs[word] & hand * _EACH_PLACE) + count(table.needs[word]) * (hand & 1)
    return plays


@compiled
def nth_play(table: Record, ranks: int, n: int) -> Any:
    """The play at this index of the legal moves. ``ranks`` is a mask of those that are held and fit."""
    ranks &= _NATURAL
    while True:
        # Each set bit is a play: a place, and the rank that the card counts as there.
        rank = lowest(ranks) if ranks else JOKER
        wanted = _EACH_PLACE << rank if ranks else -1
        for word in range(WORDS):
            plays = table.needs[word] & wanted
            if n < count(plays):
                return rank << 8 | word << 6 | nth_bit(plays, n)
            n -= count(plays)
        ranks &= ranks - 1


@compiled
def _at_random(table: Record, bot_seed: Any, choices: int) -> Any:
    return below(bot_key(bot_seed, table.seat, table.moves), 1, choices)


@compiled
def _note(table: Record, log: Array, move: int) -> None:
    if table.moves < len(log):
        log[table.moves] = move


@compiled
def play_out(table: Record, policies: Array, bot_seed: Any, log: Array) -> None:
    """Play on from any point of a turn until somebody wins. Moves go into ``log`` as far as it reaches."""
    fits = fitting(table)
    while table.winner == NOBODY:
        seat = np.uint64(table.seat)
        chancy = policies[seat] == RANDOM
        if not (table.has_played | table.has_taken | table.hand[seat] & fits):
            from_pile, from_stock = table.pile[seat] < table.pile_end[seat], table.stock < table.stock_end
            if chancy and from_pile and from_stock:
                from_pile = _at_random(table, bot_seed, 2) == 0
            if from_pile | from_stock:
                _note(table, log, TAKE_PILE if from_pile else TAKE_STOCK)
                take(table, from_pile)
        while table.hand[seat] & fits:
            choice = 0
            if chancy:
                plays = count_plays(table)
                choice = _at_random(table, bot_seed, plays + table.has_played)
                if choice == plays:
                    break
            move = nth_play(table, table.hand[seat] & fits, choice)
            _note(table, log, move)
            play(table, move >> 8, move >> 4 & 15, move & 15)
            fits = fitting(table)
        if table.winner == NOBODY:
            _note(table, log, END)
            end(table)
            if table.blocked:
                fits = fitting(table)
