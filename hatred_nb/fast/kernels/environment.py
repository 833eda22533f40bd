"""Functions that both styles use to write an observation. ``rl/observations.py`` defines the fields."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import KING
from hatred_nb.fast.environment import SETTING, SLOT
from hatred_nb.fast.kernels.bits import lowest, without_lowest
from hatred_nb.fast.kernels.compiling import INTEGERS, array_of, compiled
from hatred_nb.fast.layout import Array, Record

RANKS = KING + 1

ARGUMENTS = {
    "settings": array_of(SETTING),
    "divisors": array_of(np.float32),
    "slots": array_of(SLOT),
    "rows": INTEGERS,
    "observations": array_of(np.float32, 2),
    "masks": array_of(np.int8, 2),
}


@compiled
def clear(row: Array) -> None:
    for index in range(len(row)):
        row[index] = 0


@compiled
def add(row: Array, start: Any, index: Any, amount: Any) -> None:
    """Adds to one number of the field that begins at ``start``."""
    row[start + np.uint64(index)] += np.float32(amount)


@compiled
def flag(row: Array, start: Any, index: Any) -> None:
    row[start + np.uint64(index)] = 1


@compiled
def flag_ranks(row: Array, start: Any, first: Any, ranks: Any) -> None:
    """Flags each rank of a mask, in the part of a field that begins at its index ``first``."""
    while ranks:
        flag(row, start, first + lowest(ranks))
        ranks = without_lowest(ranks)


@compiled
def divide(row: Array, divisors: Array) -> None:
    for index in range(len(row)):
        row[index] /= divisors[index]


@compiled
def allow(mask: Array, setting: Record, listed: Any) -> None:
    mask[setting.action[listed]] = 1
