"""The classic planner's networks: their input features, their weights' layout, and which one fits which rules.

The features describe the position where a plan stops, and are all known to the seat to move. A feature is a
small table of cases, and each case has a row of weights. The rows of the cases that hold are added up. The
*target* is the top of a pile, and the *path* is the ranks to be played before it fits. A *break* is a card of a
side pile that lies on neither its own rank nor the next. The *rival* is the next player.

The weights are stored under the features' names, so give a feature a new name when its meaning changes.
"""

from functools import cache
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hatred_nb.engine.rules import Rules, variant_options
from hatred_nb.fast.layout import NEURONS, Array, aligned
from hatred_nb.fast.weights import read_weights

# Why a plan stops: the turn ends, the pile's next card is turned up, or the hand is refilled.
ENDED, TURNED_UP, REFILLED = range(3)


class Feature(NamedTuple):
    first_row: int
    shape: tuple[int, int, int]  # how many cases there are, along up to three axes

    @property
    def rows(self) -> slice:
        return slice(self.first_row, self.first_row + prod(self.shape))


FEATURES: dict[str, Feature] = {}


def _next_row() -> int:
    return sum(prod(feature.shape) for feature in FEATURES.values())


def _feature(name: str, cases: int, by: int = 1, and_by: int = 1) -> Feature:
    FEATURES[name] = Feature(_next_row(), (cases, by, and_by))
    return FEATURES[name]


STOP_KIND = _feature("why the plan stops", 3)
PLAYERS = _feature("players", 7)
PLACES = _feature("centre piles", 6)
HAND_SIZE = _feature("hand size", 7)
WILD_SHARE = _feature("share of wild cards", 6)
ANY_START = _feature("any_start", 2)
OWN_PILE = _feature("own pile size", 6)
RIVAL_PILE = _feature("rival pile size", 6)
TO_DRAW = _feature("cards to draw, by lead", 8, 3)
RIVAL_HAND = _feature("cards in rival hand", 6)
RIVAL_SIDE = _feature("rival side pile depth, by breaks", 10, 6)
RIVAL_RANKS = _feature("ranks on rival side piles, by wild", 5, 2)
STUCK = _feature("passes until stuck, by lead", 5, 3)
TOP = _feature("centre top", 12)
TOP_TO_TARGETS = _feature("centre top to own target, by to rival target", 13, 13)
GAPS = _feature("own path length, by rival path length", 13, 13)
RIVAL_PATH = _feature("rival path length, by cards lacking", 12, 6)
WILD_AT = _feature("where a wild card is", 3)
AHEAD = _feature("where a card is, by distance from centre", 3, 12)
TO_TARGET = _feature("where a card is, by distance to own target", 3, 25)
TO_RIVAL = _feature("where a card is, by distance to rival target", 3, 13)
WILDS = _feature("stop, by wild cards held, by cards held", 3, 5, 7)
HAND_SHAPE = _feature("doubles in hand, by neighbours", 4, 4)
STEPS = _feature("side pile first step, by second step", 15, 5)
DEPTH = _feature("side pile depth, by breaks", 10, 6)
OWN_PATH = _feature("own path length, by cards lacking", 12, 6)
LACKING = _feature("cards lacking, by wild cards, by cards held", 7, 4, 4)
SPREAD = _feature("ranks at hand, by those in hand and on a side pile", 13, 4)
UNPLAYABLE = _feature("turn ends, by unplayable ranks, by wild cards", 2, 5, 4)
COVERED = _feature("next pile tops within reach, by wild cards", 13, 4)

FEATURE_ROWS = _next_row()


# After the features' rows come the output's: one for each kind of stop, and one that grows with the lead.
OUTPUT, LEAD, ROWS = FEATURE_ROWS, FEATURE_ROWS + 3, FEATURE_ROWS + 4
NETWORK = np.dtype([("rows", "f4", (ROWS, NEURONS))])

# The variant options that each network was trained with.
FAMILIES = {
    "strict": ("jokers",),
    "any_start": ("jokers", "any_start"),
    "any_higher": ("jokers", "any_start", "any_higher"),
}


def family_of(rules: Rules) -> str:
    """Returns the most specific family that covers these rules."""
    for family, trained_under in FAMILIES.items():
        if not variant_options(rules, apart_from=trained_under):
            return family
    raise ValueError(f"None of the planner's FAMILIES of networks takes in {rules}.")


def file_of(family: str) -> Path:
    return Path(__file__).with_name(f"weights_{family}.npz")


def named_parts(rows: Array) -> dict[str, Array]:
    """Returns views of the weights, by their names in the file."""
    parts = {name: rows[feature.rows].reshape(*feature.shape, NEURONS) for name, feature in FEATURES.items()}
    return parts | {"output": rows[OUTPUT:LEAD], "lead": rows[LEAD]}


@cache
def network(file: Path) -> Array:
    """Reads a file of weights into an array of one NETWORK."""
    networks = aligned(NETWORK)
    read_weights(file, named_parts(networks["rows"][0]))
    return networks
