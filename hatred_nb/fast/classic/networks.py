"""The planner's trained networks, one for each way in which cards may fit, and how their weights are laid out."""

from functools import cache
from pathlib import Path

import numpy as np

from hatred_nb.engine.rules import Rules, twists
from hatred_nb.fast.classic.features import FEATURE_ROWS, FEATURES
from hatred_nb.fast.layout import NEURONS, Array, aligned
from hatred_nb.fast.weights import read_weights

# After the features' rows come the output's: one for each kind of stop, and one that grows with the lead.
OUTPUT, LEAD, ROWS = FEATURE_ROWS, FEATURE_ROWS + 3, FEATURE_ROWS + 4
NETWORK = np.dtype([("rows", "f4", (ROWS, NEURONS))])

# The twists that each network was trained under.
FAMILIES = {
    "strict": ("jokers",),
    "any_start": ("jokers", "any_start"),
    "any_higher": ("jokers", "any_start", "any_higher"),
}


def family_of(rules: Rules) -> str:
    """The narrowest that takes in these rules."""
    for family, trained_under in FAMILIES.items():
        if not twists(rules, apart_from=trained_under):
            return family
    raise ValueError(f"None of the planner's FAMILIES of networks takes in {rules}.")


def file_of(family: str) -> Path:
    return Path(__file__).with_name(f"weights_{family}.npz")


def named_parts(rows: Array) -> dict[str, Array]:
    """Views of the weights, by their names in the file."""
    parts = {name: rows[feature.rows].reshape(*feature.shape, NEURONS) for name, feature in FEATURES.items()}
    return parts | {"output": rows[OUTPUT:LEAD], "lead": rows[LEAD]}


@cache
def network(file: Path) -> Array:
    """An array of one NETWORK."""
    networks = aligned(NETWORK)
    read_weights(file, named_parts(networks["rows"][0]))
    return networks
