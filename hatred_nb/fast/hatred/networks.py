"""The hatred policy's networks: their input features, their weights' layout, and which one fits which rules.

The weights are stored under the features' names, so give a feature a new name when its meaning changes.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hatred_nb.engine.rules import Rules, variant_options
from hatred_nb.fast.layout import NEURONS, Array, aligned
from hatred_nb.fast.weights import read_weights


class Features(NamedTuple):
    """The inputs that score a play, all known to the seat to move. Taking the pile's top is scored as playing it."""

    bias: float
    # The card. Its rank is the one that it counts as.
    rank: float
    is_joker: float
    is_king: float
    ranks_skipped: float
    starts_a_pile: float
    card_fits: float
    fits_twice: float
    holds_another: float
    own_share_of_rank: float  # the seat's share of this rank's cards that are yet to be played
    left_of_rank: float
    rival_holds_same: float  # each "rival_holds" feature is a rough probability
    # The run is the ranks held in a row, from the one played.
    holds_next: float
    own_share_of_next: float
    next_fits_already: float
    rival_holds_next: float
    run_length: float
    run_takes_in_king: float
    run_ends_at_queen: float
    king_lacks_only_queen: float
    holds_beyond_gap: float  # whether the seat holds the rank after the gap that ends the run
    rival_holds_after_run: float
    own_top_after_run: float
    rival_top_after_run: float
    higher_ranks_held: float
    higher_ranks_shown: float  # a card is shown if it went into the hand face up
    lower_ranks_held: float
    # What fits now, and what will after the play.
    has_played: float
    ranks_playable: float
    ranks_playable_after: float
    can_play_after: float
    ranks_that_fit_after: float
    rival_can_play: float
    rival_can_play_after: float
    rival_may_play: float  # whether a card that the rival has not shown may fit
    own_reach_after: float  # the reach is the ranks that could be played in a row, on any centre pile
    rival_reach: float  # the reach of the rival's shown cards
    rival_reach_after: float
    own_joint_reach: float  # the joint reach is that of the seat's hand and the rival's shown cards together
    rival_joint_reach: float
    king_in_own_joint_reach: float
    king_in_rival_joint_reach: float
    quiet_plays_after: float  # ranks that fit, and that no shown card of the rival's can follow
    own_top_fits: float
    own_top_fits_after: float
    rival_top_fits: float
    rival_top_fits_after: float
    # Kings and queens are the hardest cards to play, and jokers the easiest.
    holds_king: float
    kings_held: float
    kings_shown: float
    kings_unseen: float
    rival_holds_king: float
    own_top_is_king: float
    rival_top_is_king: float
    queens_held: float
    queens_shown: float
    queens_unseen: float
    highest_held: float
    lowest_held: float
    jokers_held: float
    jokers_unseen: float
    # How many cards are left.
    own_pile_size: float
    rival_pile_size: float
    own_pile_is_short: float
    rival_pile_is_short: float
    stock_size: float
    stock_is_short: float
    refill: float  # how many cards the seat would draw if it ended the turn after this play
    own_hand_size: float
    rival_hand_size: float
    rival_hidden_cards: float
    blocked: float
    rival_single_plays: float  # the rival's turns with one play, since its last turn with two or more
    rival_is_greedy: float
    # With ``any_higher`` the table nearly always blocks, and whoever took the last card then moves second.
    # Under other rules these are 0.
    takes_last: float  # who would take the last card if the turn ended now, and nobody played again
    takes_last_after: float
    pile_lead: float
    aces_held: float
    aces_left: float
    open_piles_after: float
    any_start: float


FEATURES = len(Features._fields)
# A network has three parts, which share nothing: two score a play, and one the taking of the pile's top.
PARTS = WITH_STOCK, WITHOUT_STOCK, TAKING = range(3)
ROWS_OF_A_PART = FEATURES + 1  # a row for each feature, then the output's; each neuron has a column
_NETWORK = np.dtype([("rows", "f4", (len(PARTS) * ROWS_OF_A_PART, NEURONS))])

# The variant options that each network was trained with.
FAMILIES = {
    "plain": (),
    "jokers": ("jokers",),
    "any_start": ("jokers", "any_start"),
    "any_higher": ("jokers", "any_start", "any_higher"),
}


def family_of(rules: Rules) -> str | None:
    """Returns the most specific family that covers these rules, or None. The features assume exactly two players."""
    suiting = (family for family, known in FAMILIES.items() if not variant_options(rules, apart_from=known))
    return next(suiting, None) if rules.players == 2 else None


def has_network(rules: Rules) -> bool:
    return family_of(rules) is not None


def file_of(family: str) -> Path:
    return Path(__file__).with_name(f"weights_{family}.npz")


def zero_weights() -> Array:
    weights: Array = aligned(_NETWORK)["rows"][0]
    return weights


def by_part(weights: Array) -> Array:
    return weights.reshape(len(PARTS), ROWS_OF_A_PART, NEURONS)


def named_parts(weights: Array) -> dict[str, Array]:
    """Returns views of the weights, by their names in the file."""
    return {name: by_part(weights)[:, row] for row, name in enumerate((*Features._fields, "output"))}


@cache
def network(file: Path) -> Array:
    weights = zero_weights()
    read_weights(file, named_parts(weights))
    return weights


def network_for(rules: Rules) -> Array:
    """Returns the weights for these rules, or zeros if there is no network for them."""
    family = family_of(rules)
    return network(file_of(family)) if family else zero_weights()
