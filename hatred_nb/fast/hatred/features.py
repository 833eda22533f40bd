"""The features of the hatred style's policy: the numbers that it judges a move by, all known to the seat to move.

The weights are stored under these names, so give a feature a new name when its meaning changes.
"""

from typing import NamedTuple


class PlayFeatures(NamedTuple):
    """What speaks for or against playing a rank."""

    bias: float
    holds_next: float  # the rank after the one played
    holds_another: float
    rival_shows_next: float  # a card is shown if it went into the hand face up
    rival_shows_same: float
    next_fits_already: float
    fits_twice: float
    brings_a_refill: float
    run_takes_in_king: float  # the run is the ranks held in a row, from the one played
    run_length: float
    rival_shows_after_run: float
    holds_beyond_gap: float  # one missing rank parts it from the run
    own_share_of_rank: float  # of its cards that are yet to be played
    higher_ranks_held: float
    higher_ranks_shown: float
    own_pile_size: float
    rival_pile_size: float
    rival_can_play: float
    other_rank_fits: float
    holds_king: float
    rival_shows_king: float
    own_top_after_run: float
    rival_top_after_run: float
    left_of_rank: float
    kings_held: float
    kings_shown: float
    kings_left: float
    stock_size: float
    own_hand_size: float
    rival_hand_size: float
    king_lacks_only_queen: float
    run_ends_at_queen: float


class TakeFeatures(NamedTuple):
    """What speaks for or against the pile, where the stock may be taken from instead."""

    bias: float
    top_fits: float
    top_rank: float
    own_pile_size: float
    rival_pile_size: float
    stock_size: float
    hand_is_short: float  # never so while the stock lasts, unless a position was set up
    ranks_that_fit: float
