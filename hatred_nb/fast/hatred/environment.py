"""Games of the hatred style that wait for an agent's moves."""

from functools import partial

import numpy as np

from hatred_nb.engine.moves import Move
from hatred_nb.engine.rules import Rules
from hatred_nb.fast.environment import Stepper
from hatred_nb.fast.hatred.layout import END, PLAY, PUBLIC, TAKE_PILE, TAKE_STOCK, empty_table
from hatred_nb.fast.layout import move_of
from hatred_nb.fast.loading import Kernel

_ADVANCE = Kernel("hatred_nb.fast.hatred.kernels.environment", "advance")


def stepper(rules: Rules, count: int) -> Stepper:
    tables = empty_table(rules).repeat(count)
    return Stepper(partial(_ADVANCE, tables, np.zeros(count, PUBLIC)), _listed)


def _listed(move: Move) -> int:
    if move.to is not None:
        return move_of(PLAY, move.rank, move.to - 1, move.as_rank or 0)
    return END if move.kind == "end" else TAKE_PILE if move.source == "pile" else TAKE_STOCK
