"""The games that the policy is trained on."""

from typing import Any

import numpy as np

from hatred_nb.engine.cards import KING
from hatred_nb.fast.hatred.kernels import policy, turn
from hatred_nb.fast.hatred.kernels.features import play_features, take_features
from hatred_nb.fast.hatred.layout import END, PUBLIC, TABLE, TAKE_PILE, TAKE_STOCK
from hatred_nb.fast.hatred.networks import FEATURES, FIRST_NEURON, NEURONS, OUTPUT, TAKING, WITH_STOCK
from hatred_nb.fast.kernels.bits import below, lowest, without_lowest
from hatred_nb.fast.kernels.compiling import INTEGER, array_of, compiled, entry_point
from hatred_nb.fast.kernels.deal import fill_unshuffled
from hatred_nb.fast.layout import MAX_CARDS, NOBODY, Array, Record

_FINE = 1 << 30
_SLIGHT = 0.002  # a surprise too small to be worth its gradient


@compiled
def _add_gradient(features: Any, weights: Array, rank: int, row: int, surprise: Any, gradient: Array) -> None:
    scaled_rank = policy.scaled_rank(rank)
    for index in range(FEATURES):
        gradient[row, index] += surprise * features[index]
        gradient[row + 1, index] += surprise * features[index] * scaled_rank
    for neuron in range(NEURONS if row == WITH_STOCK else 0):
        output, share = (
            policy.neuron_output(features, weights, rank, neuron),
            surprise * weights[OUTPUT, neuron],
        )
        if output > 0:
            gradient[OUTPUT, neuron] += surprise * output
            gradient[OUTPUT, NEURONS + neuron] += share * scaled_rank
            for index in range(FEATURES):
                gradient[FIRST_NEURON + neuron, index] += share * features[index]


@compiled
def _try_play(
    table: Record, public: Record, weights: Array, luck: float, odds: Array, gradient: Array
) -> Any:
    """Draw a play or the end of the turn, and add the gradient of its log chance to ``gradient``."""
    fits, row = turn.fitting(table), policy.play_row(table)
    ranks, total = np.int64(table.hand[table.seat]) & fits, float(table.has_played)
    rest = ranks
    while rest:
        rank, rest = lowest(rest), without_lowest(rest)
        features = play_features(table, public, fits, rank)
        odds[rank] = np.exp(np.float64(policy.play_score(table, features, weights, rank)))
        total += odds[rank]
    move = END
    while ranks:
        rank, ranks = lowest(ranks), without_lowest(ranks)
        luck -= odds[rank] / total
        chosen = move == END and (luck < 0 or not ranks | table.has_played)
        if chosen:
            move = turn.nth_play(table, 1 << rank, 0)
        surprise = np.float32(chosen - odds[rank] / total)
        if abs(surprise) > _SLIGHT:
            _add_gradient(play_features(table, public, fits, rank), weights, rank, row, surprise, gradient)
    return move


@compiled
def _try_take(table: Record, public: Record, weights: Array, luck: float, gradient: Array) -> Any:
    features = take_features(table, turn.fitting(table))
    chance = 1 / (1 + np.exp(-policy.weighed(features, weights, TAKING)))
    for index in range(len(features)):
        gradient[TAKING, index] += ((luck < chance) - chance) * features[index]
    return TAKE_PILE if luck < chance else TAKE_STOCK


@entry_point(
    tables=array_of(TABLE),
    publics=array_of(PUBLIC),
    decks=array_of(np.uint8, 2),
    weights=array_of(np.float32, 2),
    first=INTEGER,
    gradients=array_of(np.float32, 3),
    wins=array_of(np.float64),
)
def play_round(
    tables: Array, publics: Array, decks: Array, weights: Array, first: int, gradients: Array, wins: Array
) -> None:
    """Seat 0 draws its moves from the policy, against greedy. Each game gets its result and its gradient."""
    table, public, odds = tables[0], publics[0], np.empty(KING + 1)
    fill_unshuffled(table, decks[0])
    for game in range(len(wins)):
        number, gradient = np.uint64(first + game), gradients[game]
        turn.deal(table, number, NOBODY, decks[0], decks[1])
        for rank in range(KING + 1):
            public.left[rank] = 4 * table.decks
            for seat in range(table.players):
                public.shown[seat, rank] = public.shows[seat] = 0
        while table.winner == NOBODY:
            move = policy.next_move(table, public, weights, False)
            if table.seat == 0:
                luck = below(number, MAX_CARDS + table.moves, _FINE) / _FINE
                if move >= 0:
                    move = _try_play(table, public, weights, luck, odds, gradient)
                elif move == TAKE_PILE and table.stock < table.stock_end:
                    move = _try_take(table, public, weights, luck, gradient)
            policy.make(table, public, move)
        wins[game] = table.winner == 0
