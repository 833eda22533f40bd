"""The policy's trained network, and how its weights are laid out."""

from functools import cache
from pathlib import Path

import numpy as np

from hatred_nb.engine.rules import Rules, twists
from hatred_nb.fast.hatred.features import PlayFeatures, TakeFeatures
from hatred_nb.fast.layout import Array
from hatred_nb.fast.weights import read_weights

FILE = Path(__file__).with_name("weights.npz")

FEATURES = len(PlayFeatures._fields)  # the weights have a column for each
NEURONS = 8  # of a hidden layer, which adds to the score of a play while the stock lasts
# Rows of the weights. A play has two: one for any rank, and one that grows with the rank. Each neuron has
# a row, and OUTPUT has what each neuron adds, and then how much the rank counts for each.
WITH_STOCK, WITHOUT_STOCK, TAKING, OUTPUT, FIRST_NEURON = 0, 2, 4, 5, 6
ROWS = FIRST_NEURON + NEURONS


def suits(rules: Rules) -> bool:
    """Under other rules the policy is no better than greedy play, and under some it is far worse."""
    return rules.players == 2 and not twists(rules)


def named_parts(weights: Array) -> dict[str, Array]:
    """Views of the weights, by their names in the file."""
    parts = {"output": weights[OUTPUT, :NEURONS], "rank": weights[OUTPUT, NEURONS : 2 * NEURONS]}
    for column, name in enumerate(PlayFeatures._fields):
        parts[f"play {name}"], parts[f"hidden {name}"] = (
            weights[:TAKING, column],
            weights[FIRST_NEURON:, column],
        )
    for column, name in enumerate(TakeFeatures._fields):
        parts[f"take {name}"] = weights[TAKING : TAKING + 1, column]
    return parts


@cache
def network(file: Path = FILE) -> Array:
    if len(PlayFeatures._fields) % 4 or len(TakeFeatures._fields) % 4:
        raise ValueError("The policy adds its features up four at a time, so each list must come in fours.")
    weights = np.zeros((ROWS, FEATURES), np.float32)
    read_weights(file, named_parts(weights))
    return weights
