"""The Python side of the classic simulator: whole games among ``greedy`` and ``random``, or with an agent."""

from functools import partial

import numpy as np

from hatred_nb.engine.moves import Move
from hatred_nb.engine.rules import Rules
from hatred_nb.fast.classic.layout import DISCARD, END_TURN, HAND, PILE, empty_table
from hatred_nb.fast.environment import Stepper
from hatred_nb.fast.layout import MAX_CARDS, OUTCOME, Array, move_of
from hatred_nb.fast.loading import Kernel, OnCompile

_PLAY_GAMES = Kernel("hatred_nb.fast.classic.kernels.simulator", "play_games")


def prepare(rules: Rules, policies: Array, on_compile: OnCompile) -> None:
    _PLAY_GAMES.load(on_compile)


def play_deals(
    rules: Rules, policies: Array, deals: Array, bot_seeds: Array, starter: int, log: Array | None
) -> Array:
    outcomes = np.empty(len(deals), OUTCOME)
    unshuffled, deck = np.empty((2, MAX_CARDS), np.uint8)
    log = np.empty(0, np.int16) if log is None else log
    _PLAY_GAMES(empty_table(rules), unshuffled, deck, policies, deals, bot_seeds, starter, outcomes, log)
    return outcomes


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
