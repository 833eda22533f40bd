"""The policy of heavy playouts in the hatred style: a small network scores each move, and the best is made.

It reads only what the seat to move may know. ``tools/training/hatred.py`` trains the weights.
"""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import ACE, JOKER, KING, QUEEN
from hatred_nb.fast.hatred.kernels import turn
from hatred_nb.fast.hatred.layout import END, PLAY, TAKE_PILE, TAKE_STOCK
from hatred_nb.fast.hatred.networks import (
    FEATURES,
    ROWS_OF_A_PART,
    TAKING,
    WITH_STOCK,
    WITHOUT_STOCK,
    Features,
)
from hatred_nb.fast.kernels import accumulator
from hatred_nb.fast.kernels.bits import (
    count,
    has,
    highest,
    lowest,
    move_counts_as,
    move_of,
    move_place,
    move_rank,
    without_lowest,
)
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.layout import Array, Record


@compiled
def plain_move(table: Record, public: Record) -> Any:
    """Returns greedy's move, except that a wary seat with no king stops after one card while the stock lasts."""
    seat = np.uint64(table.seat)
    is_wary = has(np.int64(public.wary_seats), table.seat)
    if is_wary & table.has_played and table.stock < table.stock_end and not table.held[seat, KING]:
        return END
    ranks = np.int64(table.hand[seat]) & turn.fitting(table)
    if ranks:
        return turn.nth_play(table, ranks, 0)
    if table.has_played | table.has_taken:
        return END
    if table.pile[seat] < table.pile_end[seat]:
        return TAKE_PILE
    return TAKE_STOCK if table.stock < table.stock_end else END


@compiled
def _lowest_and_highest(mask: int) -> Any:
    return (1 << lowest(mask) | 1 << highest(mask)) if mask else 0


@compiled
def _list_plays(table: Record, choices: Array) -> Any:
    """Writes the candidate plays into ``choices``, and returns their count.

    A natural card goes on the lowest or the highest top that takes it. A joker goes on any top, as the lowest
    or the highest rank that fits there.
    """
    hand, tops, done, listed = np.int64(table.hand[np.uint64(table.seat)]), 0, 0, 0
    for place in range(table.centre_piles):
        tops |= 1 << turn.top_of(table, place)
    for place in range(table.centre_piles):
        top, needs = turn.top_of(table, place), turn.needs_of(table, place)
        if has(done, top):
            continue
        ranks, done = hand & needs, done | 1 << top
        while ranks:
            rank, ranks = lowest(ranks), without_lowest(ranks)
            if has(_lowest_and_highest(tops & turn.tops_that_take(table, rank)), top):
                choices[listed] = move_of(PLAY, rank, place, rank)
                listed += 1
        ranks = _lowest_and_highest(needs) * has(hand, JOKER)
        while ranks:
            choices[listed] = move_of(PLAY, JOKER, place, lowest(ranks))
            listed, ranks = listed + 1, without_lowest(ranks)
    return listed


@compiled
def list_choices(table: Record, public: Record, plain: int) -> Any:
    """Writes the policy's candidate moves into ``public.choices`` and returns their count, given the plain move."""
    if plain >= 0:
        plays = _list_plays(table, public.choices)
        public.choices[plays] = END
        return plays + table.has_played
    public.choices[0], public.choices[1] = plain, TAKE_STOCK
    return 2 if plain == TAKE_PILE and table.stock < table.stock_end else 1


@compiled
def part_for(table: Record, move: Any) -> Any:
    return TAKING if move < 0 else WITH_STOCK if table.stock < table.stock_end else WITHOUT_STOCK


@compiled
def is_scored(move: Any) -> Any:
    """Returns whether the network scores this move. Ending the turn and taking from the stock always score 0."""
    return move >= 0 or move == TAKE_PILE


@compiled
def score(table: Record, public: Record, weights: Array, move: Any) -> Any:
    if not is_scored(move):
        return np.float32(0)
    first = part_for(table, move) * ROWS_OF_A_PART
    layer = accumulator.weighted_sum(features_of(table, public, move), weights, first)
    return accumulator.output(layer, weights, first + FEATURES)


@compiled
def next_move(table: Record, public: Record, weights: Array, heavy: bool) -> Any:
    """Returns the policy's move if ``heavy``, and otherwise the plain move."""
    best = plain_move(table, public)
    choices = list_choices(table, public, best) if heavy and best != END else 1
    best_score = np.float32(-np.inf)
    for index in range(choices if choices > 1 else 0):
        move = np.int64(public.choices[index])
        found = score(table, public, weights, move)
        if found > best_score:
            best, best_score = move, found
    return best


_F: Any = np.float32
_NO_CARD = 15  # a rank that is in no mask


@compiled
def _scaled(number: Any, most: int, unit: float) -> Any:
    return _F(min(np.int64(number), most)) * _F(unit)


@compiled
def _pile_top(table: Record, seat: Any) -> Any:
    return np.int64(table.cards[table.pile[seat]]) if turn.pile_size(table, seat) else _NO_CARD


@compiled
def _unseen(table: Record, public: Record, rank: int) -> Any:
    """Returns how many cards of a rank are in the piles, in the stock, or hidden in the rival's hand."""
    seat, rival, at = np.uint64(table.seat), np.uint64(1 - table.seat), np.uint64(rank)
    return np.int64(public.left[at]) - np.int64(table.held[seat, at]) - np.int64(public.shown[rival, at])


@compiled
def _rival_holds(table: Record, public: Record, rank: int, one_in_unseen: Any) -> Any:
    rival, at = np.uint64(1 - table.seat), np.uint64(min(rank, KING))
    places = min(public.may_be[rival, at], public.hidden[rival])
    expected = (
        _F(public.shown[rival, at]) + _F(_unseen(table, public, min(rank, KING)) * places) * one_in_unseen
    )
    return min(expected, _F(1)) * _F(rank <= KING)


@compiled
def _own_share(table: Record, public: Record, rank: int) -> Any:
    at = np.uint64(min(rank, KING))
    return _F(table.held[np.uint64(table.seat), at] * (rank <= KING)) / max(_F(public.left[at]), _F(1))


@compiled
def _reach(ranks: Any, fits: int) -> Any:
    """Returns the natural ranks that fit, or continue a sequence from one that does. The addition's carry finds them."""
    ranks &= ~(1 << JOKER)
    return ((ranks + (ranks & fits)) ^ ranks | fits) & ranks


@compiled
def _takes_last(table: Record, own_pile: int, rival_pile: int, size: Any) -> Any:
    """Returns 1 if the seat would take the last card, and -1 if the rival would.

    It assumes that the turn ends with a hand of this size, and that both then take from the pile before the
    stock.
    """
    stock = max(table.stock_end - table.stock - max(table.hand_size - size, 0), 0)
    if own_pile >= rival_pile + stock:
        return _F(1)
    return _F(-1 if rival_pile > own_pile + stock or (own_pile + rival_pile + stock) & 1 else 1)


@compiled
def _open_piles_after(table: Record, move: int) -> Any:
    piles = 0
    for place in range(table.centre_piles * table.any_higher):
        is_played_on = move >= 0 and place == move_place(move)
        piles += move_counts_as(move) != KING if is_played_on else turn.top_of(table, place) > 0
    return piles


@compiled
def features_of(table: Record, public: Record, move: Any) -> Features:
    """Returns the features of a play, or of taking the pile's top. Each is scaled to be about 1."""
    seat, rival, fits = np.uint64(table.seat), np.uint64(1 - table.seat), turn.fitting(table)
    own_top, rival_top = _pile_top(table, seat), _pile_top(table, rival)
    hand, shows = np.int64(table.hand[seat]), np.int64(public.shows[rival])
    card = rank = own_top
    kept, fits_after, under = hand, fits, rank - 1
    if move >= 0:
        card, rank = move_rank(move), move_counts_as(move)
        kept = hand ^ np.int64(table.held[seat, np.uint64(card)] == 1) << card
        fits_after, under = turn.fitting_after(table, move), turn.top_of(table, move_place(move))
    run = 1 + lowest(~(kept >> rank + 1))
    after_run, kings, naturals = rank + run, table.held[seat, KING], kept & ~(1 << JOKER)
    own_pile, rival_pile, stock = (
        turn.pile_size(table, seat),
        turn.pile_size(table, rival),
        table.stock_end - table.stock,
    )
    size, hidden = np.int64(table.size[seat]), np.int64(public.hidden[rival])
    one_in_unseen = _F(1) / _F(max(own_pile + rival_pile + stock + hidden, 1))
    joint = _reach(kept | shows, fits_after)
    wide = _F(table.any_higher)
    # numba cannot compile ``and``, ``or`` or ``if`` within so long a call.
    return Features(
        bias=_F(1),
        rank=_F(rank - 7) * _F(0.25),
        is_joker=_F(card == JOKER),
        is_king=_F(rank == KING),
        ranks_skipped=_F(rank - under - 1) * _F(0.25),
        starts_a_pile=_F(under == 0),
        card_fits=_F(has(fits, card)),
        fits_twice=_F(turn.places_for(table, rank) > 1),
        holds_another=_F(has(kept, rank)),
        own_share_of_rank=_own_share(table, public, rank),
        left_of_rank=_scaled(public.left[np.uint64(rank)], 8, 0.25),
        rival_holds_same=_rival_holds(table, public, rank, one_in_unseen),
        holds_next=_F(has(kept, rank + 1)),
        own_share_of_next=_own_share(table, public, rank + 1),
        next_fits_already=_F(has(fits, rank + 1)),
        rival_holds_next=_rival_holds(table, public, rank + 1, one_in_unseen),
        run_length=_F(run) * _F(0.25),
        run_takes_in_king=_F(after_run > KING),
        run_ends_at_queen=_F(after_run == KING),
        king_lacks_only_queen=_F((kings > 0) & (after_run == QUEEN)),
        holds_beyond_gap=_F(has(kept, after_run + 1)),
        rival_holds_after_run=_rival_holds(table, public, after_run, one_in_unseen),
        own_top_after_run=_F(own_top == after_run),
        rival_top_after_run=_F(rival_top == after_run),
        higher_ranks_held=_F(count(kept >> rank + 1)) * _F(0.25),
        higher_ranks_shown=_F(count(shows >> rank + 1)) * _F(0.25),
        lower_ranks_held=_F(count(naturals & (1 << rank) - 1)) * _F(0.25),
        has_played=_F(table.has_played),
        ranks_playable=_scaled(count(hand & fits), 6, 0.5),
        ranks_playable_after=_scaled(count(kept & fits_after), 6, 0.5),
        can_play_after=_F(kept & fits_after != 0),
        ranks_that_fit_after=_F(count(fits_after)) * _F(0.2),
        rival_can_play=_F(shows & fits != 0),
        rival_can_play_after=_F(shows & fits_after != 0),
        rival_may_play=_F((hidden > 0) & (~np.int64(public.lacks[rival]) & fits_after > 1 << JOKER)),
        own_reach_after=_F(count(_reach(kept, fits_after))) * _F(0.3),
        rival_reach=_F(count(_reach(shows, fits))) * _F(0.3),
        rival_reach_after=_F(count(_reach(shows, fits_after))) * _F(0.3),
        own_joint_reach=_F(count(joint & kept)) * _F(0.3),
        rival_joint_reach=_F(count(joint & shows)) * _F(0.3),
        king_in_own_joint_reach=_F(has(joint & kept, KING)),
        king_in_rival_joint_reach=_F(has(joint & shows, KING)),
        quiet_plays_after=_scaled(count(kept & fits_after & ~(shows >> 1)), 6, 0.5),
        own_top_fits=_F(has(fits, own_top)),
        own_top_fits_after=_F(has(fits_after, own_top)),
        rival_top_fits=_F(has(fits, rival_top)),
        rival_top_fits_after=_F(has(fits_after, rival_top)),
        holds_king=_F(kings > 0),
        kings_held=_scaled(kings, 4, 0.5),
        kings_shown=_scaled(public.shown[rival, KING], 4, 0.5),
        kings_unseen=_scaled(_unseen(table, public, KING), 8, 0.25),
        rival_holds_king=_rival_holds(table, public, KING, one_in_unseen),
        own_top_is_king=_F(own_top == KING),
        rival_top_is_king=_F(rival_top == KING),
        queens_held=_scaled(table.held[seat, QUEEN], 4, 0.5),
        queens_shown=_scaled(public.shown[rival, QUEEN], 4, 0.5),
        queens_unseen=_scaled(_unseen(table, public, QUEEN), 8, 0.25),
        highest_held=_F(highest(naturals | 1) - 7) * _F(0.2),
        lowest_held=_F(lowest(naturals | 2 << KING) - 7) * _F(0.2),
        jokers_held=_scaled(table.held[seat, JOKER], 3, 1.0),
        jokers_unseen=_scaled(_unseen(table, public, JOKER), 8, 0.25),
        own_pile_size=_scaled(own_pile, 25, 0.1),
        rival_pile_size=_scaled(rival_pile, 25, 0.1),
        own_pile_is_short=_F(1) / _F(own_pile + 1),
        rival_pile_is_short=_F(1) / _F(rival_pile + 1),
        stock_size=_scaled(stock, 60, 0.03),
        stock_is_short=_F(max(8 - stock, 0)) * _F(0.125),
        refill=_scaled(max(table.hand_size - size + 1, 0), min(stock, 5), 0.5),
        own_hand_size=_scaled(size, 25, 0.1),
        rival_hand_size=_scaled(table.size[rival], 25, 0.1),
        rival_hidden_cards=_scaled(hidden, 10, 0.2),
        blocked=_F(table.blocked),
        rival_single_plays=_scaled(public.single_plays[rival], 8, 0.25),
        rival_is_greedy=_F(has(np.int64(public.greedy_seats), 1 - table.seat)),
        takes_last=_takes_last(table, own_pile, rival_pile, size) * wide,
        takes_last_after=_takes_last(table, own_pile, rival_pile, size - 1) * wide,
        pile_lead=_scaled(max(rival_pile - own_pile, -4), 4, 0.3) * wide,
        aces_held=_scaled(table.held[seat, ACE], 3, 1.0) * wide,
        aces_left=_scaled(public.left[ACE], 8, 0.25) * wide,
        open_piles_after=_F(_open_piles_after(table, move)) * _F(0.5),
        any_start=_F(table.any_start) * wide,
    )
