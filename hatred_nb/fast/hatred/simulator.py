"""The Python side of the hatred simulator: whole games among ``greedy`` and ``random``, or with an agent."""

from functools import partial

import numpy as np

from hatred_nb.engine.moves import Move
from hatred_nb.engine.rules import Rules, variant_options
from hatred_nb.fast import GREEDY
from hatred_nb.fast.environment import Stepper
from hatred_nb.fast.hatred.layout import END, GAMES, PLAY, PUBLIC, TAKE_PILE, TAKE_STOCK, empty_table
from hatred_nb.fast.layout import MAX_CARDS, OUTCOME, Array, aligned, move_of
from hatred_nb.fast.loading import Kernel, OnCompile

_ONE_BY_ONE = Kernel("hatred_nb.fast.hatred.kernels.simulator", "play_games")
_LOCKSTEP = Kernel("hatred_nb.fast.hatred.kernels.simulator", "play_games_in_step")


def can_use_lockstep(rules: Rules, policies: Array) -> bool:
    return not variant_options(rules) and bool((policies == GREEDY).all())


def prepare(rules: Rules, policies: Array, on_compile: OnCompile) -> None:
    (_LOCKSTEP if can_use_lockstep(rules, policies) else _ONE_BY_ONE).load(on_compile)


def play_deals(
    rules: Rules, policies: Array, deals: Array, bot_seeds: Array, starter: int, log: Array | None
) -> Array:
    tables, outcomes = empty_table(rules), np.empty(len(deals), OUTCOME)
    unshuffled, deck = np.empty((2, MAX_CARDS), np.uint8)
    if log is None and can_use_lockstep(rules, policies):
        _LOCKSTEP(tables, unshuffled, aligned(GAMES), deals, starter, outcomes)
    else:
        log = np.empty(0, np.int16) if log is None else log
        _ONE_BY_ONE(tables, unshuffled, deck, policies, deals, bot_seeds, starter, outcomes, log)
    return outcomes


_ADVANCE = Kernel("hatred_nb.fast.hatred.kernels.environment", "advance")


def stepper(rules: Rules, count: int) -> Stepper:
    tables = empty_table(rules).repeat(count)
    return Stepper(partial(_ADVANCE, tables, np.zeros(count, PUBLIC)), _listed)


def _listed(move: Move) -> int:
    if move.to is not None:
        return move_of(PLAY, move.rank, move.to - 1, move.as_rank or 0)
    return END if move.kind == "end" else TAKE_PILE if move.source == "pile" else TAKE_STOCK
