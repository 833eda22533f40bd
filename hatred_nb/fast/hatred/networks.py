"""The policy's trained networks, one for each way in which cards may fit, and how their weights are laid out."""

from functools import cache
from pathlib import Path

import numpy as np

from hatred_nb.engine.rules import Rules, twists
from hatred_nb.fast.hatred.features import Features
from hatred_nb.fast.layout import NEURONS, Array, aligned
from hatred_nb.fast.weights import read_weights

FEATURES = len(Features._fields)
# A network has three parts, which share nothing: two score a play, and one the taking of the pile's top.
PARTS = WITH_STOCK, WITHOUT_STOCK, TAKING = range(3)
ROWS_OF_A_PART = FEATURES + 1  # one for each feature, then the output's; a column for each neuron
_NETWORK = np.dtype([("rows", "f4", (len(PARTS) * ROWS_OF_A_PART, NEURONS))])

# The twists that each network was trained under.
FAMILIES = {
    "plain": (),
    "jokers": ("jokers",),
    "any_start": ("jokers", "any_start"),
    "any_higher": ("jokers", "any_start", "any_higher"),
}


def family_of(rules: Rules) -> str | None:
    """The narrowest that takes in these rules. The features know of one rival, so a larger table has none."""
    suiting = (family for family, known in FAMILIES.items() if not twists(rules, apart_from=known))
    return next(suiting, None) if rules.players == 2 else None


def suits(rules: Rules) -> bool:
    return family_of(rules) is not None


def file_of(family: str) -> Path:
    return Path(__file__).with_name(f"weights_{family}.npz")


def zero_weights() -> Array:
    weights: Array = aligned(_NETWORK)["rows"][0]
    return weights


def by_part(weights: Array) -> Array:
    return weights.reshape(len(PARTS), ROWS_OF_A_PART, NEURONS)


def named_parts(weights: Array) -> dict[str, Array]:
    """Views of the weights, by their names in the file."""
    return {name: by_part(weights)[:, row] for row, name in enumerate((*Features._fields, "output"))}


@cache
def network(file: Path) -> Array:
    weights = zero_weights()
    read_weights(file, named_parts(weights))
    return weights


def network_for(rules: Rules) -> Array:
    """All zeros where none ``suits`` the rules."""
    family = family_of(rules)
    return network(file_of(family)) if family else zero_weights()
