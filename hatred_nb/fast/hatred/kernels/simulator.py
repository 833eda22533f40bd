"""Whole games of the hatred style among ``greedy`` and ``random``."""

from typing import Any

import numpy as np

from hatred_nb.fast import RANDOM
from hatred_nb.fast.hatred.kernels import turn
from hatred_nb.fast.hatred.kernels.lockstep import play_in_step
from hatred_nb.fast.hatred.layout import END, GAMES, LANES, TABLE, TAKE_PILE, TAKE_STOCK
from hatred_nb.fast.kernels.bits import below, bot_key
from hatred_nb.fast.kernels.compiling import BYTES, INTEGER, SEEDS, array_of, compiled, entry_point
from hatred_nb.fast.kernels.deal import fill_unshuffled
from hatred_nb.fast.layout import NOBODY, OUTCOME, Array, Record


@compiled
def _at_random(table: Record, bot_seed: Any, choices: int) -> Any:
    return below(bot_key(bot_seed, table.seat, table.moves), 1, choices)


@compiled
def _note(table: Record, log: Array, move: int) -> None:
    if table.moves < len(log):
        log[table.moves] = move


@compiled
def play_out(table: Record, policies: Array, bot_seed: Any, log: Array) -> None:
    """Play on from any point of a turn until somebody wins. Moves go into ``log`` as far as it reaches."""
    fits = turn.fitting(table)
    while table.winner == NOBODY:
        seat = np.uint64(table.seat)
        chancy = policies[seat] == RANDOM
        if not (table.has_played | table.has_taken | table.hand[seat] & fits):
            from_pile, from_stock = table.pile[seat] < table.pile_end[seat], table.stock < table.stock_end
            if chancy and from_pile and from_stock:
                from_pile = _at_random(table, bot_seed, 2) == 0
            if from_pile | from_stock:
                _note(table, log, TAKE_PILE if from_pile else TAKE_STOCK)
                turn.take(table, from_pile)
        while table.hand[seat] & fits:
            choice = 0
            if chancy:
                plays = turn.count_plays(table)
                choice = _at_random(table, bot_seed, plays + table.has_played)
                if choice == plays:
                    break
            move = turn.nth_play(table, table.hand[seat] & fits, choice)
            _note(table, log, move)
            turn.play(table, move)
            fits = turn.fitting(table)
        if table.winner == NOBODY:
            _note(table, log, END)
            turn.end(table)
            if table.blocked:
                fits = turn.fitting(table)


@entry_point(
    tables=array_of(TABLE),
    unshuffled=BYTES,
    deck=BYTES,
    policies=BYTES,
    deals=SEEDS,
    bot_seeds=SEEDS,
    starter=INTEGER,
    outcomes=array_of(OUTCOME),
    log=array_of(np.int16),
)
def play_games(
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
        turn.deal(table, deals[row], starter, unshuffled, deck)
        outcome.starter = table.seat
        play_out(table, policies, bot_seeds[row], log)
        outcome.winner, outcome.turns, outcome.moves = table.winner, table.turn, table.moves
        outcome.blocked, outcome.stuck, outcome.cards_left = table.blocked, False, 0
        for seat in range(table.players):
            outcome.cards_left += table.size[seat] + table.pile_end[seat] - table.pile[seat]


@entry_point(
    tables=array_of(TABLE),
    unshuffled=BYTES,
    games=array_of(GAMES),
    deals=SEEDS,
    starter=INTEGER,
    outcomes=array_of(OUTCOME),
)
def play_games_in_step(
    tables: Array, unshuffled: Array, games: Array, deals: Array, starter: int, outcomes: Array
) -> None:
    fill_unshuffled(tables[0], unshuffled)
    for row in range(0, len(deals), LANES):
        rows = slice(row, row + LANES)
        play_in_step(games[0], tables[0], unshuffled, deals[rows], starter, outcomes[rows])
