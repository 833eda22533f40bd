"""Whole games of the classic style among ``greedy`` and ``random``."""

import numpy as np

from hatred_nb.engine.rules import Rules
from hatred_nb.fast.classic.layout import empty_table
from hatred_nb.fast.layout import MAX_CARDS, OUTCOME, Array
from hatred_nb.fast.loading import Kernel, Notice

_PLAY_GAMES = Kernel("hatred_nb.fast.classic.kernels.simulator", "play_games")


def prepare(rules: Rules, policies: Array, on_compile: Notice) -> None:
    _PLAY_GAMES.load(on_compile)


def play_deals(
    rules: Rules, policies: Array, deals: Array, bot_seeds: Array, starter: int, log: Array | None
) -> Array:
    outcomes = np.empty(len(deals), OUTCOME)
    unshuffled, deck = np.empty((2, MAX_CARDS), np.uint8)
    log = np.empty(0, np.int16) if log is None else log
    _PLAY_GAMES(empty_table(rules), unshuffled, deck, policies, deals, bot_seeds, starter, outcomes, log)
    return outcomes
