"""Whole games of the hatred style among ``greedy`` and ``random``."""

from collections.abc import Callable

import numba
import numpy as np

from hatred_nb.engine.rules import Rules
from hatred_nb.fast.hatred.kernels import lockstep
from hatred_nb.fast.hatred.kernels import turn as hatred
from hatred_nb.fast.hatred.kernels.lockstep import LANES, play_in_step
from hatred_nb.fast.kernels.compiling import Kernel, array_of
from hatred_nb.fast.kernels.deal import deal, fill_unshuffled
from hatred_nb.fast.layout import MAX_CARDS, OUTCOME, TABLE, Array, aligned, empty_table


def _one_by_one(
    tables: Array,
    unshuffled: Array,
    deck: Array,
    policies: Array,
    deals: Array,
    bot_seeds: Array,
    starter: int,
    outcomes: Array,
    log: Array,
) -> None:
    table = tables[0]
    fill_unshuffled(table, unshuffled)
    for row in range(len(deals)):
        outcome = outcomes[row]
        deal(table, deals[row], starter, unshuffled, deck)
        hatred.clear_centre(table)
        outcome.starter = table.seat
        hatred.play_out(table, policies, bot_seeds[row], log)
        outcome.winner, outcome.turns, outcome.moves = table.winner, table.turn, table.moves
        outcome.blocked, outcome.stuck, outcome.cards_left = table.blocked, False, 0
        for seat in range(table.players):
            outcome.cards_left += table.size[seat] + table.pile_end[seat] - table.pile[seat]


def _in_step(
    tables: Array, unshuffled: Array, games: Array, deals: Array, starter: int, outcomes: Array
) -> None:
    fill_unshuffled(tables[0], unshuffled)
    for row in range(0, len(deals), LANES):
        rows = slice(row, row + LANES)
        play_in_step(games[0], tables[0], unshuffled, deals[rows], starter, outcomes[rows])


_TABLES, _OUTCOMES, _GAMES = array_of(TABLE), array_of(OUTCOME), array_of(lockstep.GAMES)
_BYTES, _NUMBERS, _LOG = array_of(np.uint8), array_of(np.uint64), array_of(np.int16)
_ONE_BY_ONE = Kernel(
    _one_by_one, _TABLES, _BYTES, _BYTES, _BYTES, _NUMBERS, _NUMBERS, numba.int64, _OUTCOMES, _LOG
)
_IN_STEP = Kernel(_in_step, _TABLES, _BYTES, _GAMES, _NUMBERS, numba.int64, _OUTCOMES)


def prepare(rules: Rules, policies: Array, on_compile: Callable[[], None]) -> None:
    (_IN_STEP if lockstep.covers(rules, policies) else _ONE_BY_ONE).load(on_compile)


def play_deals(
    rules: Rules, policies: Array, deals: Array, bot_seeds: Array, starter: int, log: Array | None
) -> Array:
    tables, outcomes = empty_table(rules), np.empty(len(deals), OUTCOME)
    unshuffled, deck = np.empty((2, MAX_CARDS), np.uint8)
    if log is None and lockstep.covers(rules, policies):
        _IN_STEP(tables, unshuffled, aligned(lockstep.GAMES), deals, starter, outcomes)
    else:
        log = np.empty(0, np.int16) if log is None else log
        _ONE_BY_ONE(tables, unshuffled, deck, policies, deals, bot_seeds, starter, outcomes, log)
    return outcomes
