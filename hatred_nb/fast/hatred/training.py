"""Finds the weights of careful play, by policy gradient in games against greedy under the default rules.

python -m hatred_nb.fast.hatred.training [ROUNDS]     rewrites weights.py
"""

import sys
from pathlib import Path
from typing import Any

import numba
import numpy as np

from hatred_nb.engine.cards import KING
from hatred_nb.engine.rules import Rules
from hatred_nb.fast.hatred.kernels import careful
from hatred_nb.fast.hatred.kernels import turn as hatred
from hatred_nb.fast.hatred.kernels.careful import (
    FIRST_UNIT,
    OUTPUT,
    PUBLIC,
    ROWS,
    SIGNS,
    TAKING,
    UNITS,
    WITH_STOCK,
)
from hatred_nb.fast.kernels.bits import below, lowest
from hatred_nb.fast.kernels.compiling import compiled
from hatred_nb.fast.kernels.deal import deal, fill_unshuffled
from hatred_nb.fast.layout import MAX_CARDS, NOBODY, Array, Record, empty_table

_GAMES_A_ROUND = 2000
_FIRST_DEAL = 10**15  # past the last deal number, so that no game is ever played on a deal of these
_FINE = 1 << 30
_SLIGHT = 0.002  # a surprise too small to be worth its gradient


@compiled
def _add_slope(signs: Any, weights: Array, rank: int, row: int, surprise: Any, slope: Array) -> None:
    height = careful.height(rank)
    for index in range(SIGNS):
        slope[row, index] += surprise * signs[index]
        slope[row + 1, index] += surprise * signs[index] * height
    for unit in range(UNITS if row == WITH_STOCK else 0):
        output, share = careful.unit_output(signs, weights, rank, unit), surprise * weights[OUTPUT, unit]
        if output > 0:
            slope[OUTPUT, unit] += surprise * output
            slope[OUTPUT, UNITS + unit] += share * height
            for index in range(SIGNS):
                slope[FIRST_UNIT + unit, index] += share * signs[index]


@compiled
def _try_play(table: Record, public: Record, weights: Array, luck: float, odds: Array, slope: Array) -> Any:
    """Draw a play or the end of the turn, and add the gradient of its log chance to ``slope``."""
    fits, row = hatred.fitting(table), careful.play_row(table)
    ranks, total = np.int64(table.hand[table.seat]) & fits, float(table.has_played)
    rest = ranks
    while rest:
        rank, rest = lowest(rest), rest & rest - 1
        signs = careful.play_signs(table, public, fits, rank)
        odds[rank] = np.exp(np.float64(careful.play_score(table, signs, weights, rank)))
        total += odds[rank]
    move = hatred.END
    while ranks:
        rank, ranks = lowest(ranks), ranks & ranks - 1
        luck -= odds[rank] / total
        chosen = move == hatred.END and (luck < 0 or not ranks | table.has_played)
        if chosen:
            move = hatred.nth_play(table, 1 << rank, 0)
        surprise = np.float32(chosen - odds[rank] / total)
        if abs(surprise) > _SLIGHT:
            _add_slope(careful.play_signs(table, public, fits, rank), weights, rank, row, surprise, slope)
    return move


@compiled
def _try_take(table: Record, public: Record, weights: Array, luck: float, slope: Array) -> Any:
    signs = careful.take_signs(table, public, hatred.fitting(table))
    chance = 1 / (1 + np.exp(-careful.weighed(signs, weights, TAKING)))
    for index in range(len(signs)):
        slope[TAKING, index] += ((luck < chance) - chance) * signs[index]
    return hatred.TAKE_PILE if luck < chance else hatred.TAKE_STOCK


@numba.njit(error_model="numpy")
def _play_round(
    tables: Array, publics: Array, decks: Array, weights: Array, first: int, slopes: Array, wins: Array
) -> None:
    table, public, odds = tables[0], publics[0], np.empty(KING + 1)
    fill_unshuffled(table, decks[0])
    for game in range(len(wins)):
        number, slope = np.uint64(first + game), slopes[game]
        deal(table, number, NOBODY, decks[0], decks[1])
        hatred.clear_centre(table)
        for rank in range(KING + 1):
            public.left[rank] = 4 * table.decks
            for seat in range(table.players):
                public.shown[seat, rank] = public.shows[seat] = 0
        while table.winner == NOBODY:
            move = careful.next_move(table, public, weights, False)
            if table.seat == 0:
                luck = below(number, MAX_CARDS + table.moves, _FINE) / _FINE
                if move >= 0:
                    move = _try_play(table, public, weights, luck, odds, slope)
                elif move == hatred.TAKE_PILE and table.stock < table.stock_end:
                    move = _try_take(table, public, weights, luck, slope)
            careful.make(table, public, move)
        wins[game] = table.winner == 0


def train(rounds: int) -> Array:
    """Climb by Adam from weights that play much as greedy does."""
    weights = np.zeros((ROWS, SIGNS), np.float32)
    weights[[WITH_STOCK, careful.WITHOUT_STOCK, TAKING], 0] = 1
    weights[OUTPUT:] = np.random.default_rng(0).normal(0, 0.3, (ROWS - OUTPUT, SIGNS))
    tables, publics, decks = empty_table(Rules()), np.zeros(1, PUBLIC), np.empty((2, MAX_CARDS), np.uint8)
    mean, square, wins = np.zeros(weights.shape), np.zeros(weights.shape), np.empty(_GAMES_A_ROUND)
    won = 0.0
    for done in range(rounds):
        slopes = np.zeros((len(wins), ROWS, SIGNS), np.float32)
        _play_round(tables, publics, decks, weights, _FIRST_DEAL + done * len(wins), slopes, wins)
        gradient = np.einsum("g,grs->rs", (wins - wins.mean()).astype(np.float32), slopes)
        mean += 0.1 * (gradient - mean)
        square += max(0.01, 1 / (done + 1)) * (gradient**2 - square)
        weights += 0.05 * (1 - done / rounds) * mean / (np.sqrt(square) + 1e-6)
        won += wins.mean() / 100
        if done % 100 == 99:
            print(f"round {done + 1}: won {won:.1%}", flush=True)
            won = 0.0
    return weights


def main() -> None:
    weights = train(int(sys.argv[1]) if sys.argv[1:] else 3000)
    rows = (" ".join(f"{weight:.2f}" for weight in row) for row in weights.reshape(-1, SIGNS // 2))
    heading = '"""The weights of careful play, a row to two lines. ``training.py`` writes this file."""'
    Path(__file__).with_name("weights.py").write_text(
        f'{heading}\n\nWEIGHTS = """\n' + "\n".join(rows) + '\n"""\n'
    )


if __name__ == "__main__":
    main()
