"""Games of the classic style that wait for an agent's moves."""

from functools import partial

from hatred_nb.engine.moves import Move
from hatred_nb.engine.rules import Rules
from hatred_nb.fast.classic.layout import DISCARD, END_TURN, HAND, PILE, empty_table
from hatred_nb.fast.environment import Stepper
from hatred_nb.fast.layout import move_of
from hatred_nb.fast.loading import Kernel

_ADVANCE = Kernel("hatred_nb.fast.classic.kernels.environment", "advance")


def stepper(rules: Rules, count: int) -> Stepper:
    return Stepper(partial(_ADVANCE, empty_table(rules).repeat(count)), _listed)


def _listed(move: Move) -> int:
    if move.to is None:
        return END_TURN
    source = move.side - 1 if move.side else PILE if move.source == "pile" else HAND
    return move_of(
        DISCARD if move.kind == "discard" else source, move.rank or 0, move.to - 1, move.as_rank or 0
    )
