"""The kernel of the hatred search: deals the unseen cards, and plays out each candidate move. It allocates nothing."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import KING
from hatred_nb.fast.hatred.kernels import policy, turn
from hatred_nb.fast.hatred.kernels.public import make
from hatred_nb.fast.hatred.kernels.turn import give
from hatred_nb.fast.hatred.layout import END, PUBLIC, SOON, TABLE, TAKE_PILE, TAKE_STOCK, TALLY, UNKNOWN_CARD
from hatred_nb.fast.kernels.bits import below, bot_key, has, mix
from hatred_nb.fast.kernels.compiling import (
    INTEGER,
    INTEGERS,
    SEEDS,
    array_of,
    compiled,
    compiled_not_inlined,
    entry_point,
)
from hatred_nb.fast.layout import MAX_CARDS, NOBODY, Array, Record

_TRIES = 20


@compiled
def _draw_for_hands(unknowns: Array, unseen: Array, pool: Array, key: int, must_finish: bool) -> bool:
    """Draws the hands' unknown cards. Returns False if one has no allowed rank left, unless ``must_finish`` allows any."""
    for rank in range(KING + 1):
        pool[rank] = unseen[rank]
    for index in range(len(unknowns)):
        unknown, allowed, cards = unknowns[index], 0, 0
        if unknown.seat == NOBODY:
            break
        for rank in range(KING + 1):
            allowed += pool[rank] * has(~unknown.barred, rank)
            cards += pool[rank]
        if not (allowed or must_finish):
            return False
        barred, nth, rank = unknown.barred * (allowed > 0), below(key, index + 1, allowed or cards), -1
        while nth >= 0:
            rank += 1
            nth -= pool[rank] * has(~barred, rank)
        unknown.rank = rank
        pool[rank] -= 1
    return True


@compiled_not_inlined  # inlined into ``play_samples``, it can make the search a quarter slower
def deal_unseen(table: Record, unknowns: Array, unseen: Array, pool: Array, key: int) -> None:
    """Deals the unseen cards at random, consistently with what the seat knows (a determinization)."""
    for attempt in range(_TRIES):
        key = mix(key)
        if _draw_for_hands(unknowns, unseen, pool, key, attempt == _TRIES - 1):
            break
    first, rank = 0, 0
    for index in range(len(unknowns)):
        unknown = unknowns[index]
        if unknown.seat != NOBODY:
            give(table, unknown.seat, unknown.rank)
            first += 1
            continue
        while not pool[rank]:
            rank += 1
        pool[rank] -= 1
        other = unknowns[first + below(key, index + 1, index - first + 1)].place
        table.cards[unknown.place] = table.cards[other]
        table.cards[other] = rank


@compiled
def _random_move(table: Record, key: Any) -> Any:
    seat, lot = np.uint64(table.seat), bot_key(key, table.seat, table.moves)
    ranks = np.int64(table.hand[seat]) & turn.fitting(table)
    if ranks:
        plays = turn.count_plays(table)
        choice = below(lot, 1, plays + table.has_played)
        return END if choice == plays else turn.nth_play(table, ranks, choice)
    from_pile, from_stock = table.pile[seat] < table.pile_end[seat], table.stock < table.stock_end
    if table.has_played | table.has_taken or not from_pile | from_stock:
        return END
    return TAKE_PILE if from_pile and (not from_stock or below(lot, 1, 2) == 0) else TAKE_STOCK


@compiled
def _count_kings(tally: Record, table: Record, own: Any) -> None:
    tally.rival_kings = MAX_CARDS
    for seat in range(table.players):
        kings = np.int64(table.held[seat, KING])
        for place in range(table.pile[seat], table.pile_end[seat]):
            kings += table.cards[place] == KING
        if seat == own:
            tally.own_kings = kings
        else:
            tally.rival_kings = min(tally.rival_kings, kings)


@compiled
def _update_tally(tally: Record, start: Record, table: Record, move: Any, had_stock: Any) -> None:
    """Updates a playout's tally after a move."""
    if had_stock and (table.stock == table.stock_end or table.winner != NOBODY):
        _count_kings(tally, table, start.seat)
    if move == TAKE_PILE and table.turn < start.turn + SOON * table.players:
        tally.own_pile += table.seat == start.seat
        tally.rival_pile += table.seat != start.seat


@entry_point(
    tables=array_of(TABLE),
    publics=array_of(PUBLIC),
    unknowns=array_of(UNKNOWN_CARD),
    unseen=INTEGERS,
    pool=INTEGERS,
    weights=array_of(np.float32, 2),
    heavy_seats=INTEGER,
    random_seats=INTEGER,
    moves=INTEGERS,
    keys=SEEDS,
    winners=array_of(np.int8, 2),
    tallies=array_of(TALLY, 2),
    usual=INTEGERS,
)
def play_samples(
    tables: Array,
    publics: Array,
    unknowns: Array,
    unseen: Array,
    pool: Array,
    weights: Array,
    heavy_seats: int,
    random_seats: int,
    moves: Array,
    keys: Array,
    winners: Array,
    tallies: Array,
    usual: Array,
) -> None:
    """Plays out each move on each sample. Table 0 holds what is known, table 1 a sample, and table 2 a playout.

    ``heavy_seats`` and ``random_seats`` are masks, and other seats play like greedy. ``tallies`` may be empty.
    ``usual`` receives the move that the playouts' policy would make now.
    """
    table, public = tables[2], publics[1]
    for sample in range(len(keys)):
        tables[1] = tables[0]
        deal_unseen(tables[1], unknowns, unseen, pool, keys[sample])
        for index in range(len(moves)):
            tables[2], publics[1] = tables[1], publics[0]
            while table.winner == NOBODY:
                seat, had_stock = table.seat, table.stock < table.stock_end
                if has(random_seats, seat):
                    move = _random_move(table, keys[sample])
                else:
                    move = policy.next_move(table, public, weights, has(heavy_seats, seat) != 0)
                if not table.moves:
                    usual[0], move = move, moves[index]
                make(table, public, move)
                if len(tallies):
                    _update_tally(tallies[sample, index], tables[0], table, move, had_stock)
            winners[sample, index] = table.winner
