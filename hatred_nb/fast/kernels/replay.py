"""The argument types and the row writer that both styles' replay kernels share."""

from typing import Any

import numpy as np

from hatred_nb.fast.kernels.compiling import INTEGER, INTEGERS, SEEDS, array_of, compiled
from hatred_nb.fast.layout import Array
from hatred_nb.fast.replay import SNAPSHOT

# The arguments of a style's ``replay``, apart from its table.
ARGUMENTS = {
    "unshuffled": array_of(np.uint8),
    "deck": array_of(np.uint8),
    "deals": SEEDS,
    "bot_seeds": SEEDS,
    "starter": INTEGER,
    "policies": array_of(np.uint8, 2),
    "script": INTEGERS,
    "moves": INTEGERS,  # the number of moves in each game
    "every_move": INTEGER,
    "snapshots": array_of(SNAPSHOT),
    "values": array_of(np.int32),  # the same memory as ``snapshots``
    "slots": INTEGERS,
    "columns": array_of(np.int32, 2),
    "row": INTEGER,
    "row_counts": INTEGERS,  # receives the number of rows of each game
}


@compiled
def write_row(values: Array, slots: Array, columns: Array, row: Any) -> None:
    if row < columns.shape[1]:
        for column in range(len(slots)):
            columns[column, np.uint64(row)] = values[np.uint64(slots[column])]
