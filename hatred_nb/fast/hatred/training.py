"""Finds the policy's weights, by policy gradient in games against greedy under the default rules.

python -m hatred_nb.fast.hatred.training [ROUNDS] [--to FILE]     rewrites weights.npz, or writes FILE
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hatred_nb.engine.rules import Rules
from hatred_nb.fast.hatred.layout import PUBLIC, empty_table
from hatred_nb.fast.hatred.networks import (
    FEATURES,
    FILE,
    OUTPUT,
    ROWS,
    TAKING,
    WITH_STOCK,
    WITHOUT_STOCK,
    named_parts,
)
from hatred_nb.fast.layout import MAX_CARDS, Array
from hatred_nb.fast.loading import Kernel
from hatred_nb.fast.weights import write_weights

_GAMES_A_ROUND = 2000
_FIRST_DEAL = 10**15  # past the last deal number, so that no game is ever played on a deal of these


_PLAY_ROUND = Kernel("hatred_nb.fast.hatred.kernels.training", "play_round")


def train(rounds: int) -> Array:
    """Climb by Adam from weights that play much as greedy does."""
    weights = np.zeros((ROWS, FEATURES), np.float32)
    weights[[WITH_STOCK, WITHOUT_STOCK, TAKING], 0] = 1  # the bias
    weights[OUTPUT:] = np.random.default_rng(0).normal(0, 0.3, (ROWS - OUTPUT, FEATURES))
    tables, publics, decks = empty_table(Rules()), np.zeros(1, PUBLIC), np.empty((2, MAX_CARDS), np.uint8)
    mean, square, wins = np.zeros(weights.shape), np.zeros(weights.shape), np.empty(_GAMES_A_ROUND)
    won = 0.0
    for done in range(rounds):
        gradients = np.zeros((len(wins), ROWS, FEATURES), np.float32)
        _PLAY_ROUND(tables, publics, decks, weights, _FIRST_DEAL + done * len(wins), gradients, wins)
        gradient = np.einsum("g,grs->rs", (wins - wins.mean()).astype(np.float32), gradients)
        mean += 0.1 * (gradient - mean)
        square += max(0.01, 1 / (done + 1)) * (gradient**2 - square)
        weights += 0.05 * (1 - done / rounds) * mean / (np.sqrt(square) + 1e-6)
        won += wins.mean() / 100
        if done % 100 == 99:
            print(f"round {done + 1}: won {won:.1%}", flush=True)
            won = 0.0
    return weights


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int, nargs="?", default=3000)
    parser.add_argument("--to", type=Path, default=FILE)
    options = parser.parse_args(arguments)
    write_weights(options.to, named_parts(train(options.rounds)))


if __name__ == "__main__":
    main()
